#pragma once

#include <throng/trace.hpp>

#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

namespace throng::events {

/// The words for the numbers in the trace. They outlast their banks. Any thread but the audio
/// thread.
class Origins {
 public:
  /// For `PlayOptions::origin`. The same arguments give the same value.
  std::uint64_t add(TraceSource source, std::string_view name, std::string_view assignment,
                    std::string_view sound);
  /// A value that `add` has not given is the game's, and has no names.
  TraceSubject find(std::uint64_t origin) const;

  void name(Sound sound, const std::string& name);
  /// Its name is forgotten once many others have been retired.
  void retire(Sound sound);
  bool is_named(Sound sound) const;
  /// Empty if it has none here.
  std::string name_of(Sound sound) const;

  /// For an event that no bank has any more, and that the game may go on posting by id.
  void remember_event(const std::string& name);
  std::string name_of(EventId event) const;

 private:
  using Names = std::unordered_map<std::uint64_t, std::string>;

  std::string look_up(const Names& names, std::uint64_t key) const;

  mutable std::mutex mutex_;
  std::unordered_map<std::uint64_t, TraceSubject> subjects_;
  Names sounds_;
  std::deque<Sound> retired_;
  Names events_;
};

}  // namespace throng::events
