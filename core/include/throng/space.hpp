#pragma once

#include <throng/settings_base.hpp>

#include <limits>
#include <vector>

// Space is right-handed. A listener starts at the origin, facing -z with +y up, so +x is its right.
// A call with NaN or infinity in a vector, or with a direction of no length, is ignored.

namespace throng {

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;
  constexpr bool operator==(const Vec3&) const = default;
};

inline constexpr int kMaxListeners = 4;

struct Listener {
  Vec3 position{};
  /// Of any length. `up` need not be at a right angle to it, but must not be parallel.
  Vec3 forward{0, 0, -1};
  Vec3 up{0, 1, 0};
  /// In units a second. Only Doppler uses it.
  Vec3 velocity{};
};

/// For a game in the x-y plane, with +x to the right of the screen. Sounds are panned by their
/// offset across the screen, not by their angle.
struct Listener2D {
  float x = 0;
  float y = 0;
  /// The offset that is panned all the way, such as half the screen's width.
  float half_width = 1;
  Vec3 velocity{};
};

struct EmitterSettings {
  Vec3 position{};
  /// Of all sounds together. 0: no limit.
  int max_instances = 0;
  WhenFull when_full = WhenFull::quietest;
};

enum class Falloff : std::uint8_t {
  /// `min_distance / distance`, eased to silence over the last tenth of the range.
  inverse,
  /// A straight line from 1 at `min_distance` to 0 at `max_distance`.
  linear,
  /// Straight lines through `curve`, and level before the first point and after the last.
  custom,
};

struct CurvePoint {
  float distance = 0;
  /// Linear, 0 to 1.
  float gain = 1;
};

/// The angles are whole openings, in degrees. Between them the gain falls evenly in dB.
struct Cone {
  float inner_angle = 360;
  float outer_angle = 360;
  float outer_db = -12;
};

/// The distances at which a sound is heard at all, for near and far recordings. It comes in and
/// goes out at constant power, so one band's fall and another's rise over the same stretch
/// crossfade.
struct DistanceBand {
  float rise_from = 0;
  float rise_to = 0;
  float fall_from = std::numeric_limits<float>::infinity();
  float fall_to = std::numeric_limits<float>::infinity();
};

/// How a sound behaves when it is played at a position. Distances are in metres: the game's units
/// over `MixerConfig::units_per_metre`.
struct SpaceSettings {
  /// Nearer than this it gets no louder, and spreads out to all speakers.
  float min_distance = 1;
  float max_distance = 100;
  Falloff falloff = Falloff::inverse;
  /// In any order. Empty counts as `inverse`.
  std::vector<CurvePoint> curve{};
  /// Around its emitter's direction.
  Cone cone{};
  /// 1 is the physical Doppler shift, and 0 is none.
  float doppler = 0;
  /// The low-pass at `max_distance`. It opens evenly in octaves toward `min_distance`.
  float far_lowpass_hz = kNoLowpass;
  /// What an occlusion of 1 does. Less does its share, in dB and octaves.
  float occlusion_db = -18;
  float occlusion_lowpass_hz = 800;
  /// On top of the falloff. A play with no position counts as being at distance 0.
  DistanceBand band{};
};

}  // namespace throng
