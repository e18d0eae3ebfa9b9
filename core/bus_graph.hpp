#pragma once

#include "core/bus_node.hpp"
#include "core/command.hpp"
#include "core/dimensions.hpp"
#include "dsp/kernels.hpp"
#include "dsp/limiter.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace throng::core {

/// A value at the first frame of a tick, and at the first frame of the next.
struct Sweep {
  float start = 1;
  float end = 1;
};

/// Mixes the bus tree down to the output. Audio thread.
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
  /// From the bus to the output, once every fade has arrived.
  float target_gain(std::uint32_t bus) const noexcept { return target_gains_[bus]; }
  /// Changes whenever a target gain may have.
  std::uint64_t target_version() const noexcept { return target_version_; }

  // Once a tick, in this order.

  /// Moves the pitches on. True if any is not what it was at the start of the last tick.
  bool advance_pitches() noexcept;
  /// The factor for the bus's voices in this tick, with those of the buses above it.
  Sweep pitch(std::uint32_t bus) const noexcept;

  /// Moves the fades on. Returns, by index, the most gain that each bus's route has in this tick.
  std::span<const float> prepare() noexcept;
  /// The gain in this tick of the buses that a send from a voice on `from` bypasses.
  Sweep bypassed_gain(std::uint32_t from, std::uint32_t to) const noexcept;
  /// Where the bus's voices add themselves.
  dsp::Block input(std::uint32_t bus) noexcept {
    BusNode& node = *nodes_[bus];
    if (!node.active) activate(node);
    return node.buffer.view();
  }
  void mix_down(float* interleaved) noexcept;

 private:
  void inherit() noexcept;
  void activate(BusNode& node) const noexcept;
  void advance(BusGain& gain, float factor, bool sounding) const noexcept;
  dsp::GainRamp ramp(float start, float end) const noexcept;
  dsp::Levels feed_parent(BusNode& node) noexcept;
  dsp::Levels finish_master(BusNode& master) noexcept;
  void update_meter(BusNode& node, const dsp::Levels& levels) noexcept;

  const Dimensions& dimensions_;
  dsp::Kernels kernels_;
  std::span<BusStatus> statuses_;
  std::optional<dsp::Limiter> limiter_;
  float meter_decay_;

  const BusPlan* plan_ = nullptr;
  /// By index. Null where there is no bus.
  std::vector<BusNode*> nodes_;
  std::vector<float> target_gains_;
  std::vector<float> tick_gains_;
  std::uint64_t target_version_ = 0;
};

}  // namespace throng::core
