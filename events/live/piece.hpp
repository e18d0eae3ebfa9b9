#pragma once

#include "events/library.hpp"

#include <throng/mixer.hpp>

#include <cstdint>
#include <map>
#include <string_view>

namespace throng::events {

/// What a voice's playhead passes, in seconds of its clip.
struct Course {
  double start = 0;
  double end = 0;
  /// Equal if it does not loop, or chance decides where.
  double loop_start = 0;
  double loop_end = 0;
  /// The length of one frame of the clip.
  double frame = 1;
  double pitch = 1;
  /// False for a loop, and if other layers or variations may end elsewhere.
  bool is_end_known = false;

  bool loops() const noexcept { return loop_end > loop_start; }
  bool operator==(const Course&) const = default;
};

/// A bank's sound in a role, as the audio thread needs to know it.
struct Piece {
  /// None while its group is not loaded.
  Sound sound{};
  std::uint64_t origin = 0;
  /// The bus whose pause holds it. None if it ignores pauses.
  Bus bus{};
  bool loops = false;
  Course course{};
};

bool has_sound(const BankContents& bank, std::string_view name);

/// `name` is the track's or line's, for the trace. The library must be locked.
Piece make_piece(Library& library, const BankContents& bank, std::string_view sound, Role role,
                 std::string_view name);

/// Tells the audio thread whether a bus is paused, by itself or from above.
class BusPauses {
 public:
  /// Learns the bus's way to `master`. Any other bus counts as directly under that.
  void add(Bus bus, const Mixer& mixer);
  bool holds(Bus bus, const Mixer& mixer) const noexcept;

 private:
  std::map<std::uint64_t, Bus> parents_;
};

}  // namespace throng::events
