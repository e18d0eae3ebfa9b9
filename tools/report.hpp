#pragma once

#include "tools/ending_log.hpp"
#include "tools/scene.hpp"

#include <throng/mixer.hpp>
#include <throng/staged_file.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace throng::tools {

/// What became of a scene's plays. Its memory does not grow with their number. One thread.
class Report {
 public:
  /// The scene and mixer must outlive it. Only one that `lists_plays` can write JSON.
  Report(const Scene& scene, const Mixer& mixer, bool lists_plays);

  /// A report that lists plays must know each voice before any notice names it.
  void note_start(Voice voice, PlayId play);
  void note_end(const Notice& notice, PlayId play);
  void note_peaks(const Stats& stats);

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

  const std::string& sound_of(std::uint32_t cue) const;
  double to_seconds(std::int64_t frame) const;
  std::string to_json(const Step& play, const EndingLog::Entry& ending) const;

  const Timeline& timeline_;
  const Mixer& mixer_;
  int peak_real_ = 0;
  int peak_virtual_ = 0;
  std::map<std::string_view, std::size_t> count_by_outcome_;
  /// The first failure of each sound.
  std::map<std::string_view, StreamFailure> failures_;
  std::optional<EndingLog> endings_;
  /// By voice.
  std::unordered_map<std::uint64_t, PlayId> live_plays_;
};

}  // namespace throng::tools
