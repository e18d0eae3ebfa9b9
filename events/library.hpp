#pragma once

#include "events/bank_contents.hpp"

#include <throng/mixer.hpp>
#include <throng/trace.hpp>

#include <cstdint>
#include <functional>
#include <mutex>
#include <string_view>
#include <vector>

namespace throng::events {

/// What a sound is played as. One that names no bus goes to the role's.
enum class Role : std::uint8_t { looping_music, music_once, dialogue };

/// The banks that a director holds, and the mixer's sounds that stand for theirs.
class Library {
 public:
  Mixer& mixer() const noexcept;
  /// Guards all of the calls below.
  std::mutex& mutex() noexcept;

  /// The newest first: its names hide those of the others.
  std::vector<const BankContents*> banks() const;

  /// The bank's sound in a role, made when it is first asked for. The handle lasts through reloads
  /// for as long as the bank has the sound. None while its group is not loaded.
  Sound sound(const BankContents& bank, std::string_view name, Role role);
  /// For `PlayOptions::origin`, so that the trace can say what made a play. The same arguments give
  /// the same value.
  std::uint64_t origin(TraceSource source, std::string_view name, std::string_view sound);

  /// `listener` is called with the lock held, after each load, reload and unload.
  void on_change(std::function<void()> listener);
};

}  // namespace throng::events
