#pragma once

#include <throng/mixer.hpp>

#include "core/admission.hpp"
#include "core/bus_graph.hpp"
#include "core/catalog.hpp"
#include "core/command_queue.hpp"
#include "core/exchange.hpp"
#include "core/lifecycle.hpp"
#include "core/ranking.hpp"
#include "core/reporter.hpp"

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

namespace throng::core {

/// What the game's threads and the audio thread both reach.
struct Shared {
  explicit Shared(const MixerConfig& config)
      : dimensions(config),
        catalog(dimensions),
        slots(dimensions),
        queue(dimensions),
        reporter(dimensions, slots, catalog.sounds, observers),
        feeder(dimensions, catalog.sounds.editions) {}

  const Dimensions dimensions;
  Catalog catalog;
  VoiceSlots slots;
  CommandQueue queue;
  Observers observers;
  Reporter reporter;
  StreamFeeder feeder;
  World world;
  Handoff<TickHook> hooks;
  /// The first frame of the next tick.
  std::atomic<std::int64_t> clock{0};
};

/// Runs the steps of each tick in order, and cuts ticks into whatever sizes are asked for.
/// Audio thread.
class Engine {
 public:
  explicit Engine(Shared& shared);

  /// Any thread.
  int latency_frames() const noexcept { return buses_.latency_frames(); }

  void render(std::span<float> interleaved, bool waits_for_streams) noexcept;

 private:
  struct Finish {
    std::uint32_t slot;
    std::int64_t frame;
  };

  void tick(float* interleaved) noexcept;
  void take_commands() noexcept;
  void choose_real_voices() noexcept;
  void play_tracks() noexcept;
  void report_progress(const Track& track) noexcept;
  void pass_end(Track& track) noexcept;
  void report_next_victims() noexcept;
  void count_voices() noexcept;
  VoiceParts voice_parts() noexcept;

  Shared& shared_;
  const Dimensions& dimensions_;
  std::int64_t now_ = 0;
  const TickHook* hook_ = nullptr;
  int real_ = 0;

  BusGraph buses_;
  VoicePool voices_;
  Space space_;
  Seating seating_;
  Stacking stacking_;
  Steering steering_;
  Ranking ranking_;
  StreamVoices streams_;
  VoiceMixer mixer_;
  Lifecycle lifecycle_;
  Admission admission_;
  std::vector<VoiceMixer::Turn> to_mix_;
  std::vector<Track*> to_tend_;
  std::vector<Finish> finishes_;

  /// A tick of which `render` has asked for only a part, and what is left of it.
  std::vector<float> split_tick_;
  std::span<const float> unread_;
};

}  // namespace throng::core
