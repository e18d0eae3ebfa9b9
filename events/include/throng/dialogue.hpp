#pragma once

#include <memory>

namespace throng {

namespace events {
class Library;
}

/// A director's dialogue. Every call is safe from any thread.
class Dialogue {
 public:
  /// `Director` makes it.
  explicit Dialogue(events::Library& library);
  ~Dialogue();
  Dialogue(const Dialogue&) = delete;
  Dialogue& operator=(const Dialogue&) = delete;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace throng
