#pragma once

#include <throng/bank.hpp>
#include <throng/dialogue.hpp>
#include <throng/mixer.hpp>
#include <throng/music.hpp>
#include <throng/player_settings.hpp>
#include <throng/trace.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace throng {

/// A bank that a director holds.
struct BankId {
  std::uint64_t id = 0;
  explicit constexpr operator bool() const noexcept { return id != 0; }
  constexpr bool operator==(const BankId&) const = default;
};

inline constexpr Range<int> kTraceCapacityRange{0, 1 << 22};

struct DirectorConfig {
  /// The records that the trace holds, at 128 bytes each, rounded up to a power of two. A play
  /// takes two, and a post that makes none takes one. 0 turns the trace off.
  int trace_capacity = 16'384;
};

/// Told of each reload that `Director::watch` makes, on the watching thread. It must not throw, and
/// may call anything but `watch` and `stop_watching`.
using ReloadHandler = std::function<void(BankId bank, const Result<void>& result)>;

/// Turns what the game says has happened into what its banks say that it sounds like. Every call is
/// safe from any thread.
class Director {
 public:
  /// The mixer must outlive it.
  explicit Director(Mixer& mixer, const DirectorConfig& config = {});
  /// Unloads every bank. No call may be under way.
  ~Director();
  Director(const Director&) = delete;
  Director& operator=(const Director&) = delete;

  // Set-up. These may allocate, lock and read files. After an error, all is as it was.

  /// Its names hide those of earlier banks. The options are kept for reloads and load groups.
  Result<BankId> load(const std::filesystem::path& file, const BankOptions& options = {});
  Result<BankId> add(const Bank& bank);
  /// The loops that its events started fade out. Other voices play on, and its buses stay.
  void unload(BankId bank);

  /// Loads the sounds with this `load_group`, in every bank that has any. It is an error if none
  /// has.
  Result<void> load_group(std::string_view name);
  /// As `unload`, for those sounds.
  void unload_group(std::string_view name);

  /// Reads a bank again, and those of its audio files that have changed. Voices go on with the new
  /// clips and settings.
  Result<void> reload(BankId bank);
  /// Every bank. One that is broken does not hold up the others.
  Result<void> reload();
  /// Starts a thread that looks at the banks' files at this interval, and reloads a bank once a
  /// change has stood for one interval.
  void watch(ReloadHandler handler = {}, Seconds interval = Seconds(0.1));
  void stop_watching();
  /// Why the bank's last reload failed. None once a reload has succeeded.
  std::optional<Error> error_of(BankId bank) const;

  /// As `PlayerSettings::apply_to`. A bus that the mixer lacks gets its level when a bank adds it.
  void apply(const PlayerSettings& settings);

  /// The bank as it is now.
  std::optional<Bank> bank(BankId bank) const;
  /// As `Mixer::name_of`, and also for the forms of a sound that events, music and dialogue play.
  std::string name_of(Sound sound) const;

  // Playback. These are lock-free, never allocate, and take the same time for any size of bank.

  /// The options' volume and pitch come on top of the event's. Gives no voice if the post made no
  /// play, and the trace says why. For a loop that is playing already, it gives that voice.
  Voice post(EventId event, const PlayOptions& options = {}) noexcept;
  /// The same after hashing the name. The trace can then name even an unknown event.
  Voice post(std::string_view event, const PlayOptions& options = {}) noexcept;

  /// Short for `music().play`. The form with a name may lock and allocate.
  void play_music(TrackId track, const MusicChange& change = {}) noexcept {
    music().play(track, change);
  }
  bool play_music(std::string_view name, const MusicChange& change = {}) {
    return music().play(name, change);
  }

  Music& music() noexcept;
  Dialogue& dialogue() noexcept;
  const Trace& trace() const noexcept;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace throng
