#include "core/bus_graph.hpp"

#include "core/ids.hpp"
#include "dsp/decibels.hpp"

#include <algorithm>
#include <cmath>

namespace throng::core {
namespace {

constexpr double kMeterSeconds = 0.3;
/// -140 dBFS.
constexpr float kMeterFloor = 1e-7f;
/// Keeps the gain of any depth of buses finite.
constexpr float kLargestRouteGain = 1e15f;

float through(const BusNode& node, float own, std::span<const float> routes) noexcept {
  if (node.parent == nullptr) return own;
  return std::min(own * routes[index_of(node.parent->handle)], kLargestRouteGain);
}

/// From the bus's output to the input of `master`, at the end of the last tick.
float gain_above(const BusNode& node) noexcept {
  float gain = 1;
  for (const BusNode* above = node.parent; above->parent != nullptr; above = above->parent) {
    gain *= above->compressor.gain() * above->volume.end * above->level.end;
    gain = std::min(gain, kLargestRouteGain);
  }
  return gain;
}

}  // namespace

BusGraph::BusGraph(const Dimensions& dimensions, const dsp::Kernels& kernels,
                   std::span<BusStatus> statuses)
    : dimensions_(dimensions),
      kernels_(kernels),
      statuses_(statuses),
      meter_decay_(dsp::decay_over(dimensions.tick_frames, kMeterSeconds * dimensions.sample_rate)),
      nodes_(statuses.size()),
      target_gains_(statuses.size()),
      tick_gains_(statuses.size()) {
  if (dimensions.limiter) limiter_.emplace(dimensions.sample_rate);
}

bool BusGraph::install(const BusPlan& plan) noexcept {
  bool rearranged = false;
  for (const BusPlan::Step& step : plan.steps) {
    BusNode& node = *step.node;
    if (nodes_[index_of(node.handle)] != &node) continue;
    rearranged |= node.parent != step.parent || node.limit != step.limit.get();
    if (node.parent != step.parent && node.active) {
      node.old_route_gain = gain_above(node);
      node.old_route_frames = dimensions_.declick_frames;
    }
  }

  std::fill(nodes_.begin(), nodes_.end(), nullptr);
  for (const BusPlan::Step& step : plan.steps) {
    BusNode& node = *step.node;
    nodes_[index_of(node.handle)] = &node;
    node.parent = step.parent;
    node.limit = step.limit.get();
    node.limited = node.limit != nullptr    ? &node
                   : node.parent != nullptr ? node.parent->limited
                                            : nullptr;
    if (step.compressor) {
      node.compressor.configure(*step.compressor, dimensions_.sample_rate);
    } else {
      node.compressor.disable();
    }
    const float makeup = step.compressor ? dsp::db_to_gain(step.compressor->makeup_db) : 1;
    if (std::exchange(node.makeup, makeup) != makeup) {
      node.volume.settling.start(dimensions_.declick_frames);
    }
  }
  plan_ = &plan;
  inherit();
  return rearranged;
}

bool BusGraph::apply(const Command& command) noexcept {
  BusNode* const node = nodes_[command.index];
  if (node == nullptr || !command.is_for(node->handle)) return false;
  if (command.kind == Command::Kind::bus_pause) {
    if (std::exchange(node->paused, command.value != 0) == node->paused) return false;
    inherit();
    return true;
  }
  BusGain& gain = command.kind == Command::Kind::bus_volume ? node->volume : node->level;
  // A game may set the same level on every frame.
  if (!gain.fade.moving() && gain.fade.target() == command.number()) return false;
  gain.fade.aim(command.number(), command.fade_frames);
  if (command.fade_frames < dimensions_.declick_frames)
    gain.settling.start(dimensions_.declick_frames);
  inherit();
  return false;
}

void BusGraph::inherit() noexcept {
  for (const BusPlan::Step& step : steps()) {
    BusNode& node = *step.node;
    const bool held = node.paused || (node.parent != nullptr && node.parent->held);
    node.newly_held = !std::exchange(node.held, held) && held;
    const float own = node.makeup * node.volume.fade.target() * node.level.fade.target();
    target_gains_[index_of(node.handle)] = through(node, own, target_gains_);
  }
  ++target_version_;
}

void BusGraph::advance(BusGain& gain, float factor, bool sounding) const noexcept {
  // A bus that was silent has nothing to ramp, so a level set before a play holds from its start.
  gain.start = sounding ? gain.end : factor * gain.fade.value();
  if (!sounding) gain.settling.start(0);
  gain.fade.advance(dimensions_.tick_frames);
  gain.end = dsp::approach(gain.start, factor * gain.fade.value(),
                           gain.settling.next_share(dimensions_.tick_frames));
}

std::span<const float> BusGraph::prepare() noexcept {
  for (const BusPlan::Step& step : steps()) {
    BusNode& node = *step.node;
    const bool sounding = std::exchange(node.active, false);
    advance(node.volume, node.makeup, sounding);
    advance(node.level, 1, sounding);
    const float own =
        std::max(node.volume.start, node.volume.end) * std::max(node.level.start, node.level.end);
    tick_gains_[index_of(node.handle)] = through(node, own, tick_gains_);
  }
  return tick_gains_;
}

bool BusGraph::advance_pitches() noexcept { return false; }

Sweep BusGraph::pitch(std::uint32_t /*bus*/) const noexcept { return {}; }

Sweep BusGraph::bypassed_gain(std::uint32_t from, std::uint32_t to) const noexcept {
  Sweep gain;
  for (const BusNode* node = nodes_[from];; node = node->parent) {
    for (const BusNode* shared = nodes_[to]; shared != nullptr; shared = shared->parent) {
      if (shared == node) return gain;
    }
    gain.start *= node->volume.start * node->level.start / node->makeup;
    gain.end *= node->volume.end * node->level.end / node->makeup;
  }
}

void BusGraph::activate(BusNode& node) const noexcept {
  const dsp::Stereo block = node.buffer.view().pair(0);
  std::fill_n(block.left, dimensions_.tick_frames, 0.0f);
  std::fill_n(block.right, dimensions_.tick_frames, 0.0f);
  node.active = true;
}

dsp::GainRamp BusGraph::ramp(float start, float end) const noexcept {
  return dsp::GainRamp::between({start, start}, {end, end}, dimensions_.tick_frames);
}

void BusGraph::mix_down(float* interleaved) noexcept {
  const int frames = dimensions_.tick_frames;
  BusNode& master = *steps().front().node;
  if (limiter_ && !limiter_->at_rest()) input(index_of(Bus::master));

  for (std::size_t step = steps().size(); step-- > 0;) {
    BusNode& node = *steps()[step].node;
    if (node.active) {
      node.compressor.process(kernels_, node.buffer.view().pair(0), frames);
      update_meter(node, &node == &master ? finish_master(node) : feed_parent(node));
      continue;
    }
    node.compressor.rest(frames);
    node.old_route_frames = 0;
    if (!node.meter_at_rest) update_meter(node, {});
  }

  if (master.active) {
    kernels_.interleave(master.buffer.view().pair(0), frames, interleaved);
  } else {
    std::fill_n(interleaved, 2 * frames, 0.0f);
  }
}

dsp::Levels BusGraph::feed_parent(BusNode& node) noexcept {
  const int frames = dimensions_.tick_frames;
  const dsp::Stereo block = node.buffer.view().pair(0);
  const dsp::Levels levels = kernels_.scale(
      block, frames, ramp(node.volume.start * node.level.start, node.volume.end * node.level.end));

  float old_start = 0;
  float old_end = 0;
  if (node.old_route_frames > 0) {
    // The old parent may be mixed already, or gone. `master` is always still to come.
    const auto length = static_cast<float>(dimensions_.declick_frames);
    old_start = static_cast<float>(node.old_route_frames) / length;
    node.old_route_frames -= frames;
    old_end = static_cast<float>(node.old_route_frames) / length;
    kernels_.add(block, frames,
                 ramp(old_start * node.old_route_gain, old_end * node.old_route_gain),
                 input(index_of(Bus::master)).pair(0));
  }
  kernels_.add(block, frames, ramp(1 - old_start, 1 - old_end),
               input(index_of(node.parent->handle)).pair(0));
  return levels;
}

// The designer's volume can raise the signal, so it comes before the limiter. The player's level
// cannot, and comes after.
dsp::Levels BusGraph::finish_master(BusNode& master) noexcept {
  const int frames = dimensions_.tick_frames;
  const dsp::Stereo block = master.buffer.view().pair(0);
  kernels_.scale(block, frames, ramp(master.volume.start, master.volume.end));
  if (limiter_) limiter_->process(kernels_, block, frames);
  return kernels_.scale(block, frames, ramp(master.level.start, master.level.end));
}

void BusGraph::update_meter(BusNode& node, const dsp::Levels& levels) noexcept {
  Meter meter;
  for (std::size_t side = 0; side < 2; ++side) {
    const float power = levels.energy[side] / static_cast<float>(dimensions_.tick_frames);
    node.peak[side] = std::max(levels.peak[side], node.peak[side] * meter_decay_);
    // Power falls twice as fast as the amplitude that is shown.
    node.power[side] = power + (node.power[side] - power) * meter_decay_ * meter_decay_;
    if (node.peak[side] < kMeterFloor) node.peak[side] = node.power[side] = 0;
    meter.peak[side] = node.peak[side];
    meter.rms[side] = std::sqrt(node.power[side]);
  }
  meter.reduction_db = node.compressor.reduction_db();
  if (node.parent == nullptr && limiter_ && limiter_->gain() < 1) {
    meter.reduction_db -= dsp::gain_to_db(limiter_->gain());
  }
  node.meter_at_rest = node.peak[0] == 0 && node.peak[1] == 0 && meter.reduction_db == 0;
  statuses_[index_of(node.handle)].meter.store(meter);
}

}  // namespace throng::core
