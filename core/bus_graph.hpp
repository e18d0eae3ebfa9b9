#pragma once

#include "core/bus_node.hpp"
#include "core/command.hpp"
#include "core/dimensions.hpp"
#include "core/snapshot_stack.hpp"
#include "dsp/kernels.hpp"
#include "dsp/limiter.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace throng::core {

/// Mixes the buses down to the output. Audio thread. bus_install.cpp follows the game's plans,
/// bus_graph.cpp moves the controls, and bus_mixdown.cpp carries the signal.
class BusGraph {
 public:
  BusGraph(const Dimensions& dimensions, const dsp::Kernels& kernels,
           std::span<BusStatus> statuses);

  /// Any thread.
  int latency_frames() const noexcept { return limiter_ ? limiter_->latency_frames() : 0; }

  /// The plan must last until the next one is installed. True if a bus that was there before has
  /// a new parent or limit.
  bool install(const BusPlan& plan) noexcept;
  /// True if it has changed which buses are held.
  bool apply(const Command& command) noexcept;

  std::span<const BusPlan::Step> steps() const noexcept { return plan_->steps; }
  const BusNode& operator[](std::uint32_t bus) const noexcept { return *nodes_[bus]; }
  BusFades& fades(std::uint32_t bus) noexcept { return nodes_[bus]->fades; }
  /// From the bus to the output by its loudest way, once every fade has arrived.
  float target_gain(std::uint32_t bus) const noexcept { return target_gains_[bus]; }
  /// Changes whenever a target gain may have.
  std::uint64_t target_version() const noexcept { return target_version_; }

  // Once a tick, in this order.

  /// Moves the snapshots and pitches on. True if any pitch is not as it was in the last tick.
  bool advance_pitches() noexcept;
  /// The factor for the bus's voices in this tick, with those of the buses above it.
  Sweep pitch(std::uint32_t bus) const noexcept { return nodes_[bus]->pitch; }

  /// Moves the fades on. Returns, by index, the most gain that each bus's route has in this tick.
  std::span<const float> prepare() noexcept;
  /// The gain in this tick of the buses that a send from a voice on `from` bypasses.
  Sweep bypassed_gain(std::uint32_t from, std::uint32_t to) const noexcept {
    return gain_bypassed(nodes_[from], nodes_[to]);
  }
  /// Where the bus's voices add themselves.
  dsp::Block input(std::uint32_t bus) noexcept { return input(*nodes_[bus]); }
  void mix_down(float* interleaved) noexcept;

 private:
  using Levels = std::array<dsp::Levels, dsp::kMaxPairs>;

  BusNode& master() const noexcept { return *nodes_.front(); }
  dsp::Block input(BusNode& node) const noexcept {
    if (!node.active) activate(node);
    return node.buffer.view();
  }

  void rewire(BusNode& node, const BusPlan::Step& step) noexcept;
  void reroute(BusNode& node) noexcept;

  void apply_to_bus(BusNode& node, const Command& command) noexcept;
  void apply_to_snapshot(const Command& command) noexcept;
  void apply_to_parameter(const Command& command) noexcept;
  void inherit() noexcept;
  void tune() noexcept;
  /// True if the makeup gain has changed.
  bool tune_compressor(BusNode& node) const noexcept;
  void advance_gains(BusNode& node) noexcept;

  void activate(BusNode& node) const noexcept;
  std::optional<dsp::SideChain> side_chain(const BusNode& node) const noexcept;
  void mix(BusNode& node) noexcept;
  Levels scale(BusNode& node, Sweep gain) const noexcept;
  Levels feed_outlets(BusNode& node) noexcept;
  Levels finish_master() noexcept;
  void listen_for_ducks() noexcept;
  void update_meter(BusNode& node, const Levels& levels) noexcept;

  const Dimensions& dimensions_;
  dsp::Kernels kernels_;
  std::span<BusStatus> statuses_;
  std::optional<dsp::Limiter> limiter_;
  float meter_decay_;
  int longest_gap_frames_;
  dsp::BlockBuffer scratch_;

  const BusPlan* plan_ = nullptr;
  BusNodes nodes_;
  SnapshotStack snapshots_;
  /// How much of the output is folded to mono.
  BusGain mono_{0};
  std::vector<float> target_gains_;
  std::vector<float> tick_gains_;
  std::uint64_t target_version_ = 0;

  // While one of these is false, a tick has no such thing to work out.
  bool has_ducks_ = false;
  bool gains_move_ = true;
  bool pitches_move_ = true;
  bool parameters_move_ = true;
};

}  // namespace throng::core
