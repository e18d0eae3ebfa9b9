#pragma once

#include <memory>

namespace throng {

namespace events {
class Library;
}

/// A director's music. Every call is safe from any thread.
class Music {
 public:
  /// `Director` makes it.
  explicit Music(events::Library& library);
  ~Music();
  Music(const Music&) = delete;
  Music& operator=(const Music&) = delete;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace throng
