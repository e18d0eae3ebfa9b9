#pragma once

#include <throng/mixer.hpp>
#include <throng/result.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

// What the player chose in the game's options, and the file that keeps it between runs.

namespace throng {

/// The gain for a slider's position, both from 0 to 1. Halving the position takes off 10 dB, which
/// is heard as half as loud, and 0 is exact silence. It clamps, and NaN counts as 0.
float slider_to_level(float slider) noexcept;
/// The inverse.
float level_to_slider(float level) noexcept;

struct BusChoice {
  /// From 0 to 1.
  float slider = 1;
  /// The slider keeps its position meanwhile.
  bool muted = false;

  /// For `Mixer::set_level`.
  float level() const noexcept { return muted ? 0 : slider_to_level(slider); }
  bool operator==(const BusChoice&) const = default;
};

/// A plain value, for one thread at a time.
struct PlayerSettings {
  /// By name, whether or not a mixer has the bus.
  std::map<std::string, BusChoice, std::less<>> buses{};
  bool mono = false;
  /// For `SystemBackendSettings::device`. Empty for the system's default.
  std::string device{};

  /// Sets the mono switch, and the level of each of `buses` that the mixer has. Call it again after
  /// a change. What is not yet sounding starts at the new level; the rest ramps. `Director::apply`
  /// also reaches the buses of banks that load later.
  void apply_to(Mixer& mixer) const;
  /// It keeps the names of the buses, so that `apply_to` turns them up again.
  void restore_defaults();

  bool operator==(const PlayerSettings&) const = default;
};

struct LoadedPlayerSettings {
  /// The defaults, if there is no file or there is an error.
  PlayerSettings settings{};
  /// For a file that is damaged, unreadable or from a newer version. A missing one is no error.
  std::optional<Error> error{};
};

/// It never changes the file.
LoadedPlayerSettings load_player_settings(const std::filesystem::path& file);

/// Replaces the file in one step, and makes its folder if need be. A file that would not load is
/// first copied to `FILE.kept-1`, or the next free number. Names must be UTF-8.
Result<void> save_player_settings(const PlayerSettings& settings,
                                  const std::filesystem::path& file);

}  // namespace throng
