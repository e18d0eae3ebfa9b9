// The signal's way through a `BusGraph`.

#include "core/bus_graph.hpp"
#include "dsp/decibels.hpp"
#include "dsp/fold_down.hpp"

#include <algorithm>

namespace throng::core {
namespace {

/// Keeps its inverse finite.
constexpr float kLeastLevel = 1e-6f;

float db_below_one(float gain) noexcept {
  return gain < 1 ? std::min(-dsp::gain_to_db(gain), -kVolumeDbRange.min) : 0;
}

/// The factor by which a duck or side chain on `listener` hears the output of `heard`: the gains up
/// to where the two meet, with the player's levels taken out. So the sliders change how loud each
/// bus is, and not how the buses act on each other. Only a bus that they mute is not heard.
float gain_as_heard(const BusNode& heard, const BusNode& listener) noexcept {
  const float level = larger_end(heard.level.now);
  if (level == 0) return 0;
  const float onward = gain_between(heard.parent, &listener, [](const BusNode& above) {
    return larger_end(above.level.now) > 0 ? larger_end(above.volume.now) : 0;
  });
  return times(onward, 1 / std::max(level, kLeastLevel));
}

}  // namespace

void BusGraph::activate(BusNode& node) const noexcept {
  const dsp::Block block = node.buffer.view();
  for (int channel = 0; channel < 2 * block.pairs; ++channel) {
    std::fill_n(block.channel(channel), dimensions_.tick_frames, 0.0f);
  }
  node.active = true;
}

void BusGraph::mix_down(float* interleaved) noexcept {
  const int frames = dimensions_.tick_frames;
  if (limiter_ && !limiter_->at_rest()) input(master());

  for (std::size_t step = steps().size(); step-- > 0;) {
    BusNode& node = *steps()[step].node;
    if (node.active || node.effects.ringing()) {
      mix(node);
      continue;
    }
    if (node.sounding) {
      node.peak = 0;
      node.has_tail.store(false, std::memory_order_relaxed);
    }
    if (!node.compressor.idle()) node.compressor.rest(kernels_, frames, side_chain(node));
    if (!node.meter_at_rest || node.compressor.reduction_db() != 0) update_meter(node, {});
  }
  if (has_ducks_) listen_for_ducks();

  const int channels = dimensions_.channels;
  if (!master().active) {
    std::fill_n(interleaved, channels * frames, 0.0f);
  } else if (channels == 2) {
    kernels_.interleave(master().buffer.view().pair(0), frames, interleaved);
  } else {
    dsp::interleave(master().buffer.view(), frames, channels, interleaved);
  }
}

std::optional<dsp::SideChain> BusGraph::side_chain(const BusNode& node) const noexcept {
  if (!node.wiring->side_chain) return std::nullopt;
  BusNode* const key = node_of(nodes_, node.wiring->side_chain);
  if (key == nullptr || !key->active) return dsp::SideChain{};
  return dsp::SideChain{key->buffer.view(), gain_as_heard(*key, node)};
}

void BusGraph::mix(BusNode& node) noexcept {
  const int frames = dimensions_.tick_frames;
  const bool fed = node.active;
  const dsp::Block block = input(node);
  if (!node.effects.empty()) node.effects.process(block, scratch_.view(), node.sounding);
  node.compressor.process(kernels_, block, frames, side_chain(node));
  const Levels levels = node.parent == nullptr ? finish_master() : feed_outlets(node);

  node.peak = 0;
  for (const dsp::Levels& pair : levels)
    node.peak = std::max({node.peak, pair.peak[0], pair.peak[1]});
  node.patience_frames = fed || node.peak >= BusMeter::kFloor
                             ? longest_gap_frames_
                             : std::max(0, node.patience_frames - frames);
  node.has_tail.store(!node.effects.empty() && node.patience_frames > 0, std::memory_order_relaxed);
  update_meter(node, levels);
}

BusGraph::Levels BusGraph::scale(BusNode& node, Sweep gain) const noexcept {
  const int frames = dimensions_.tick_frames;
  const dsp::Block block = node.buffer.view();
  Levels levels;
  for (int pair = 0; pair < block.pairs; ++pair) {
    levels[static_cast<std::size_t>(pair)] =
        kernels_.scale(block.pair(pair), frames, ramp_of(gain, frames));
  }
  return levels;
}

BusGraph::Levels BusGraph::feed_outlets(BusNode& node) noexcept {
  const int frames = dimensions_.tick_frames;
  const Levels levels = scale(node, times(node.makeup.now, node.fader()));
  const dsp::Block block = node.buffer.view();
  for (const Outlet& outlet : node.outlets) {
    if (larger_end(outlet.gain.now) == 0) continue;
    const dsp::Block out = input(*outlet.target);
    for (int pair = 0; pair < block.pairs; ++pair) {
      kernels_.add(block.pair(pair), frames, ramp_of(outlet.gain.now, frames), out.pair(pair));
    }
  }
  return levels;
}

// All that can raise the signal comes before the limiter. The player's level cannot, and comes
// after.
BusGraph::Levels BusGraph::finish_master() noexcept {
  const int frames = dimensions_.tick_frames;
  BusNode& node = master();
  const dsp::Block block = node.buffer.view();
  scale(node, times(node.makeup.now, node.volume.now));
  if (larger_end(mono_.now) > 0) dsp::fold_to_mono(block, frames, mono_.now.start, mono_.now.end);
  if (limiter_) limiter_->process(kernels_, block, frames);
  return scale(node, node.level.now);
}

// A duck acts from the next tick on, so it asks for no order among the buses, and the voices can
// know its gain before they are mixed.
void BusGraph::listen_for_ducks() noexcept {
  bool changed = false;
  for (const BusPlan::Step& step : steps()) {
    BusNode& node = *step.node;
    changed |= node.ducker.listen(dimensions_.tick_frames, [&](Bus by) {
      const BusNode* const heard = node_of(nodes_, by);
      return heard != nullptr && heard->peak > 0 ? heard->peak * gain_as_heard(*heard, node) : 0;
    });
  }
  if (changed) inherit();
}

void BusGraph::update_meter(BusNode& node, const Levels& levels) noexcept {
  Meter meter;
  const auto pairs = std::span(levels).first(static_cast<std::size_t>(dimensions_.pairs()));
  const bool silent = node.meter.update(pairs, dimensions_.tick_frames, meter_decay_, meter);
  meter.reduction_db = node.compressor.reduction_db();
  if (node.parent == nullptr && limiter_) meter.reduction_db += db_below_one(limiter_->gain());
  meter.ducked_db = db_below_one(node.ducker.gain());
  meter.effect_faults = node.effects.faults();
  node.meter_at_rest = silent && meter.reduction_db == 0;
  statuses_[index_of(node.handle)].meter.store(meter);
}

}  // namespace throng::core
