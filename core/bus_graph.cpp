#include "core/bus_graph.hpp"

#include "core/bus_numbers.hpp"
#include "dsp/decibels.hpp"

#include <algorithm>

namespace throng::core {
namespace {

using Kind = Command::Kind;

constexpr double kMeterSeconds = 0.3;
/// Longer than that between any two echoes of a delay.
constexpr Seconds kLongestGapInATail{5};

bool is_within(const BusNode* node, const BusNode& ancestor) noexcept {
  while (node != nullptr && node != &ancestor) node = node->parent;
  return node != nullptr;
}

Sweep clamped_pitch(Sweep pitch) noexcept {
  return {kPitchRange.clamp(pitch.start), kPitchRange.clamp(pitch.end)};
}

}  // namespace

BusGraph::BusGraph(const Dimensions& dimensions, const dsp::Kernels& kernels,
                   std::span<BusStatus> statuses)
    : dimensions_(dimensions),
      kernels_(kernels),
      statuses_(statuses),
      meter_decay_(dsp::decay_over(dimensions.tick_frames, kMeterSeconds * dimensions.sample_rate)),
      longest_gap_frames_(dimensions.frames_in(kLongestGapInATail)),
      scratch_(dimensions.tick_frames, dimensions.pairs()),
      nodes_(statuses.size()),
      target_gains_(statuses.size()),
      tick_gains_(statuses.size()) {
  if (dimensions.limiter) limiter_.emplace(dimensions.sample_rate, dimensions.pairs());
}

bool BusGraph::apply(const Command& command) noexcept {
  if (command.kind == Kind::snapshot) {
    apply_to_snapshot(command);
  } else if (command.kind == Kind::parameter) {
    apply_to_parameter(command);
  } else if (BusNode* const node = nodes_[command.index];
             node != nullptr && command.is_for(node->handle)) {
    const bool paused = node->paused;
    apply_to_bus(*node, command);
    return node->paused != paused;
  }
  return false;
}

void BusGraph::apply_to_bus(BusNode& node, const Command& command) noexcept {
  const auto aim = [&](BusGain& gain) {
    if (gain.aim(command.number(), command.fade_frames, dimensions_.declick_frames)) inherit();
  };
  switch (command.kind) {
    case Kind::bus_pause:
      if (std::exchange(node.paused, command.value != 0) != node.paused) inherit();
      return;
    case Kind::bus_volume:
      return aim(node.volume);
    case Kind::bus_level:
      return aim(node.level);
    case Kind::bus_mono:
      return aim(mono_);
    case Kind::bus_pitch:
      node.own_pitch.aim(command.number(), command.fade_frames);
      pitches_move_ = true;
      return;
    case Kind::bus_clear:
      for (const BusPlan::Step& step : steps()) {
        if (is_within(step.node.get(), node)) step.node->effects.clear();
      }
      return;
    default:
      for (Outlet& outlet : node.outlets) {
        if (outlet.route == command.send_slot()) aim(outlet.gain);
      }
  }
}

void BusGraph::apply_to_snapshot(const Command& command) noexcept {
  if (command.index >= plan_->snapshots.size()) return;
  SnapshotNode* const snapshot = plan_->snapshots[command.index].get();
  if (snapshot == nullptr || !command.is_for(snapshot->handle)) return;
  // A game may set the same amount on every frame.
  if (snapshot->amount.rests_at(command.number())) return;
  snapshots_.aim(*snapshot, command.number(), command.fade_frames);
  snapshots_.lay_targets(*plan_, nodes_);
  inherit();
}

void BusGraph::apply_to_parameter(const Command& command) noexcept {
  if (command.index >= plan_->parameters.size()) return;
  const BusPlan::Binding& binding = plan_->parameters[command.index];
  if (binding.values == nullptr || !command.is_for(binding.handle)) return;
  binding.values->aim(binding.index, command.number(), command.fade_frames);
  parameters_move_ = true;
}

void BusGraph::inherit() noexcept {
  for (const BusPlan::Step& step : steps()) {
    BusNode& node = *step.node;
    const bool held = node.paused || (node.parent != nullptr && node.parent->held);
    node.newly_held = !std::exchange(node.held, held) && held;

    float onward = node.parent == nullptr ? 1 : 0;
    for (const Outlet& outlet : node.outlets) {
      const float bypassed = gain_between(
          node.parent, outlet.target, [](const BusNode& above) { return above.fader_target(); });
      onward = std::max(onward, times(outlet.gain.fade.target() * bypassed,
                                      target_gains_[index_of(outlet.target->handle)]));
    }
    target_gains_[index_of(node.handle)] =
        times(node.makeup.fade.target() * node.fader_target(), onward);
  }
  ++target_version_;
  gains_move_ = true;
}

bool BusGraph::advance_pitches() noexcept {
  if (snapshots_.advance(*plan_, nodes_, dimensions_)) {
    gains_move_ = pitches_move_ = parameters_move_ = true;
  }
  if (!std::exchange(pitches_move_, false)) return false;
  bool changed = false;
  for (const BusPlan::Step& each : steps()) {
    BusNode& node = *each.node;
    pitches_move_ |= node.own_pitch.moving();
    Sweep pitch = times(step(node.own_pitch, dimensions_.tick_frames), node.snapshots.pitch);
    if (node.parent != nullptr) pitch = times(pitch, node.parent->pitch);
    pitch = clamped_pitch(pitch);
    changed |= std::exchange(node.pitch, pitch) != pitch;
  }
  return changed;
}

void BusGraph::tune() noexcept {
  for (const BusPlan::Step& step : steps()) {
    parameters_move_ |= step.node->effects.advance_parameters();
    if (ParameterValues* const values = step.wiring->compressor.get()) {
      parameters_move_ |= values->advance(dimensions_.tick_frames);
    }
  }
  snapshots_.blend_parameters(*plan_);
  bool makeup_changed = false;
  for (const BusPlan::Step& step : steps()) {
    BusNode& node = *step.node;
    node.effects.flush_parameters(node.active);
    if (ParameterValues* const values = step.wiring->compressor.get()) {
      values->flush([](std::size_t /*index*/, float /*value*/) {});
      makeup_changed |= tune_compressor(node);
    }
  }
  if (makeup_changed) inherit();
}

bool BusGraph::tune_compressor(BusNode& node) const noexcept {
  CompressorSettings settings;
  if (const ParameterValues* const values = node.wiring->compressor.get()) {
    for (std::size_t i = 0; i < values->size(); ++i) set_number(settings, i, (*values)[i]);
    node.compressor.configure(settings, dimensions_.sample_rate);
  } else {
    node.compressor.disable();
  }
  return node.makeup.aim(dsp::db_to_gain(settings.makeup_db), 0, dimensions_.declick_frames);
}

void BusGraph::advance_gains(BusNode& node) noexcept {
  const int frames = dimensions_.tick_frames;
  if (node.ducker.moving()) node.meter_at_rest = false;
  gains_move_ |= node.ducker.moving();
  const Sweep lowered =
      times(times(node.snapshots.gain, node.snapshots.unmuted), node.ducker.advance(frames));
  gains_move_ |= node.volume.advance(frames, node.sounding, lowered);
  gains_move_ |= node.level.advance(frames, node.sounding);
  gains_move_ |= node.makeup.advance(frames, node.sounding);
  if (node.parent == nullptr) gains_move_ |= mono_.advance(frames, node.sounding);

  std::erase_if(node.outlets, [](const Outlet& outlet) {
    return outlet.route == Outlet::kClosing && outlet.gain.now.end == 0;
  });
  float onward = node.parent == nullptr ? 1 : 0;
  for (Outlet& outlet : node.outlets) {
    const Sweep bypassed = gain_bypassed(node.parent, outlet.target);
    gains_move_ |= outlet.gain.advance(frames, node.sounding, bypassed);
    onward = std::max(
        onward, times(larger_end(outlet.gain.now), tick_gains_[index_of(outlet.target->handle)]));
  }
  const float own =
      larger_end(node.makeup.now) * larger_end(node.volume.now) * larger_end(node.level.now);
  tick_gains_[index_of(node.handle)] = times(own, onward);
}

std::span<const float> BusGraph::prepare() noexcept {
  if (std::exchange(parameters_move_, false)) tune();
  const bool gains_move = std::exchange(gains_move_, false);
  for (const BusPlan::Step& step : steps()) {
    BusNode& node = *step.node;
    node.sounding = std::exchange(node.active, false);
    if (!node.sounding) node.effects.settle();
    if (gains_move) advance_gains(node);
  }
  return tick_gains_;
}

}  // namespace throng::core
