#pragma once

#include "tools/report.hpp"
#include "tools/scene.hpp"

#include <throng/mixer.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace throng::tools {

/// A mixer that plays a scene by itself. The cues are sent from the tick hook, so the sound is the
/// same whoever calls `render`, and with whatever sizes.
class Performance {
 public:
  /// The scene must outlive the performance.
  static Result<std::unique_ptr<Performance>> create(const Scene& scene, Simd max_simd);

  Mixer& mixer() { return mixer_; }

  /// True once the mixer has put out the scene's last frame. It then fades to silence.
  /// Any thread may ask.
  bool is_over() const { return is_over_.load(std::memory_order_relaxed); }

  /// Call this once, from the thread that has rendered the whole scene.
  Result<Report> finish();

 private:
  Performance(const Scene& scene, const MixerConfig& config);

  /// What a cue's name stands for in this mixer.
  struct Target {
    Sound sound;
    Bus bus;
  };

  void on_tick(std::int64_t frame);
  void start(const Step& step);
  void change_voices(const Cue& cue, std::vector<Voice>& voices);

  const Timeline& timeline_;
  std::vector<Target> targets_;

  // These belong to the audio thread. The lists have all the room that they will need.
  std::size_t next_step_ = 0;
  std::vector<Voice> plays_;
  std::vector<std::vector<Voice>> voices_by_name_;
  std::vector<std::pair<Voice, Seconds>> late_stops_;
  std::optional<Stats> stats_at_end_;
  std::atomic<bool> is_over_ = false;

  /// Last, so that its hook goes before what the hook uses.
  Mixer mixer_;
};

}  // namespace throng::tools
