#pragma once

#include "tools/ending_log.hpp"
#include "tools/scene.hpp"

#include <throng/director.hpp>
#include <throng/staged_file.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace throng::tools {

/// How much a report keeps. Each has those before it.
enum class Detail : std::uint8_t { failures, totals, plays };

/// The `PlayOptions::tag` of a cue's plays. Those of music and dialogue have 0.
constexpr std::uint64_t tag_of_cue(std::uint32_t cue) { return std::uint64_t{cue} + 1; }

/// What became of a scene's plays. Its memory does not grow with their number. One thread.
class Report {
 public:
  /// The scene, mixer and director must outlive it. Only one that keeps `plays` can write JSON.
  Report(const Scene& scene, const Mixer& mixer, const Director& director, Detail detail);

  /// For `totals` and more. In time order, and before any notice names the voice.
  void note_start(const PlayNote& play);
  void note_end(const Notice& notice);
  /// Once, after the last notice.
  void complete(const Stats& stats);

  /// An error, with a line for each sound, if any stream has failed.
  Result<void> check_streams() const;
  /// One play to a line, so that the file suits `grep` and `diff` as well as a JSON parser.
  Result<void> write_json(StagedFile& file);
  /// "4 s, 100 plays (68 finished, 32 stolen), at most 32 real and 0 virtual voices".
  std::string summary() const;

 private:
  struct StreamFailure {
    std::int64_t frame;
    std::optional<Error> error{};
    std::string cause() const;
  };

  /// Null for music and dialogue.
  const Cue* cue_of(const PlayStart& play) const;
  std::string sound_of(const PlayStart& play) const;
  double to_seconds(std::int64_t frame) const;
  std::string to_json(const EndingLog::Entry& entry) const;

  const Timeline& timeline_;
  const Mixer& mixer_;
  const Director& director_;
  std::size_t plays_ = 0;
  int peak_real_ = 0;
  int peak_virtual_ = 0;
  std::map<std::string_view, std::size_t> count_by_outcome_;
  /// The first failure of each sound.
  std::map<std::string, StreamFailure> failures_;
  std::optional<EndingLog> endings_;
  /// By voice.
  std::unordered_map<std::uint64_t, PlayStart> live_plays_;
};

}  // namespace throng::tools
