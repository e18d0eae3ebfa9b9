#pragma once

#include <throng/compressor_settings.hpp>
#include <throng/effect_settings.hpp>
#include <throng/handles.hpp>
#include <throng/settings_base.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace throng {

/// Lowers a bus while another one is heard.
struct Duck {
  Bus by{};
  /// Zero or negative. Of several ducks on one bus, the deepest applies.
  float volume_db = -12;
  /// How long the fades down and back up take.
  Seconds attack{0.05};
  Seconds release{0.3};
  /// How long `by` must be quiet before the release. It bridges the pauses between words.
  Seconds hold{0.2};
  /// The peak at the output of `by` that counts as being heard. The player's level of `by` makes no
  /// difference, unless it is 0.
  float threshold_db = -60;
};

struct BusEffect {
  EffectSettings settings{};
  /// For `find_parameter`. Unique on its bus. Empty: "eq", "delay", "reverb" or, for your own,
  /// "effect".
  std::string name{};
  bool bypass = false;
};

struct BusSettings {
  /// For `find_bus`. Unique, or empty.
  std::string name{};
  /// None for `master` alone.
  Bus parent = Bus::master;
  /// The designer's volume. It comes after the effects and the compressor.
  float volume_db = 0;
  /// Multiplies the pitch of its voices, and those of the buses below.
  float pitch = 1;
  /// For sounds that have none of their own. None: the parent's.
  std::optional<int> priority{};
  /// Counts the voices of the buses below too. 0: no limit.
  int max_instances = 0;
  WhenFull when_full = WhenFull::quietest;
  /// In the order in which they act. At most `kMaxEffects`.
  std::vector<BusEffect> effects{};
  /// It comes after the effects.
  std::optional<CompressorSettings> compressor{};
  /// The bus whose output the compressor listens to, as a duck would. None: this one.
  Bus side_chain{};
  /// At most `kMaxSends`, each to another bus.
  std::vector<Send> sends{};
  /// At most `kMaxDucks`.
  std::vector<Duck> ducks{};
};

/// What a snapshot does to one bus, on top of all else.
struct SnapshotBus {
  Bus bus{};
  /// Added to the volume.
  float volume_db = 0;
  /// Multiplies the pitch.
  float pitch = 1;
};

/// Where snapshots disagree on a parameter, the one that was started last wins.
struct SnapshotParameter {
  Parameter parameter{};
  float value = 0;
};

/// A state of the mix that can be faded in and out, such as a cutscene or being under water.
struct SnapshotSettings {
  /// For `find_snapshot`. A newer snapshot takes the name over.
  std::string name{};
  std::vector<SnapshotBus> buses{};
  std::vector<SnapshotParameter> parameters{};
  Seconds fade_in{0.25};
  Seconds fade_out{0.25};
};

/// What `Mixer::find_parameter` offers besides the parameters of effects. Every effect has
/// "bypass", from 0 to 1, and every compressor is the effect "compressor".
inline constexpr EffectParameter kBypassParameter{"bypass"};
inline constexpr std::string_view kCompressorName = "compressor";
/// threshold_db, ratio, knee_db, attack_ms, release_ms and makeup_db.
std::span<const EffectParameter> compressor_parameters() noexcept;

}  // namespace throng
