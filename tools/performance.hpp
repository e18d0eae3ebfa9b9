#pragma once

#include "tools/report.hpp"
#include "tools/scene.hpp"
#include "tools/stage.hpp"

#include <throng/director.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace throng::tools {

struct PerformanceOptions {
  Simd max_simd = Simd::avx512;
  /// The most that is rendered between two calls of `update_report`.
  std::int64_t frames_between_updates = 0;
  /// For more than `failures`, the thread that renders must update the report too.
  Detail detail = Detail::failures;
};

/// A mixer that plays a scene by itself. The cues are sent from the tick hook, so the sound is the
/// same whoever calls `render`, and with whatever sizes.
class Performance {
 public:
  /// The scene must outlive the performance.
  static Result<std::unique_ptr<Performance>> create(const Scene& scene,
                                                     const PerformanceOptions& options);

  Mixer& mixer() { return mixer_; }

  /// True once the mixer has put out the scene's last frame. It then fades to silence.
  /// Any thread may ask.
  bool is_over() const { return is_over_.load(std::memory_order_relaxed); }

  /// Takes the mixer's notices into the report.
  Report& update_report();
  /// Completes the report. Call this once, from the thread that has rendered the whole scene.
  Result<void> finish();

 private:
  Performance(const Scene& scene, const MixerConfig& config, Detail detail);

  /// What a cue's names stand for in this mixer.
  struct Target {
    Sound sound;
    Bus bus;
    Snapshot snapshot;
    std::vector<Send> sends;
    std::vector<SnapshotParameter> parameters;
  };

  /// The voices that bear one name.
  struct NamedVoices {
    /// Each with the emitter that it has borrowed, if cues move it.
    std::vector<std::pair<Voice, Stage::BodyId>> voices;
    /// How many were left when the dead were last dropped.
    std::size_t survivors = 0;
  };

  /// Notes each play, whatever has made it.
  struct PlayLog final : Observer {
    void on_play(const PlayNote& play) noexcept override { notes.push_back(play); }
    /// Since the last `update_report`. It has all the room that it will need.
    std::vector<PlayNote> notes;
  };

  Result<void> find_targets();
  Emitter emitter_of(const Cue& cue) const;
  void on_tick(std::int64_t frame);
  void run(const Step& step);
  void start(const Step& step);
  void direct(const Step& step);
  void change_voices(const Cue& cue, std::int64_t frame, NamedVoices& named);
  void change_bus(const Cue& cue, const Target& target);
  void change_body(const Cue& cue, std::int64_t frame, Stage::BodyId body);
  void drop_the_dead(NamedVoices& named) const;

  const Timeline& timeline_;
  std::vector<Target> targets_;

  // These belong to the audio thread. The lists have all the room that they will need.
  Steps steps_;
  /// Null if the report has no use for it.
  std::shared_ptr<PlayLog> play_log_;
  std::vector<NamedVoices> voices_by_name_;
  std::vector<std::pair<Voice, Seconds>> late_stops_;
  std::optional<Stats> stats_at_end_;
  std::atomic<bool> is_over_ = false;

  /// After the above, so that its hook goes before what the hook uses.
  Mixer mixer_;
  Director director_;
  /// It belongs to the audio thread too.
  Stage stage_;
  Report report_;
};

}  // namespace throng::tools
