#include "core/effect_chain.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace throng::core {
namespace {

constexpr Seconds kFadeTime{0.01};
/// An effect that fails every time is then heard as bypassed, not as a buzz.
constexpr Seconds kRetryTime{0.25};

bool is_leaving(const EffectStage& stage) noexcept {
  return stage.leaving || stage.unit->heir != stage.serial;
}

/// Its square is the effect's part of the output.
float resting_share(const EffectStage& stage) noexcept {
  const ParameterValues& values = stage.unit->values;
  return is_leaving(stage) ? 0 : std::sqrt(1 - values[values.size() - 1]);
}

void set_share(EffectStage& stage, float share) noexcept {
  EffectUnit& unit = *stage.unit;
  stage.share = share;
  if (share > 0) {
    unit.heard_in = &stage;
    return;
  }
  if (unit.heard_in == &stage) {
    unit.heard_in = nullptr;
    unit.needs_reset = true;
  }
  if (stage.leaving) stage.presence.leave();
}

// In integers, where NaN and infinity are the largest magnitudes, and which any compiler
// vectorises.
bool is_sane(dsp::Block block, int frames) noexcept {
  constexpr auto kLargest = std::bit_cast<std::int32_t>(kSampleRange.max);
  std::int32_t margins = 0;
  for (int channel = 0; channel < 2 * block.pairs; ++channel) {
    const float* const samples = block.channel(channel);
    for (int i = 0; i < frames; ++i) {
      margins |= kLargest - (std::bit_cast<std::int32_t>(samples[i]) & 0x7FFF'FFFF);
    }
  }
  return margins >= 0;
}

/// Calls `change(sample, dry sample, share)`, with the share on a straight line.
template <class Change>
void for_each_sample(dsp::Block block, dsp::Block dry, int frames, float from, float to,
                     Change change) noexcept {
  const float slope = (to - from) / static_cast<float>(frames);
  for (int channel = 0; channel < 2 * block.pairs; ++channel) {
    float* const samples = block.channel(channel);
    const float* const dry_samples = dry.channel(channel);
    for (int i = 0; i < frames; ++i) {
      samples[i] = change(samples[i], dry_samples[i], from + slope * static_cast<float>(i));
    }
  }
}

void fade(dsp::Block block, int frames, float from, float to) noexcept {
  for_each_sample(block, block, frames, from, to,
                  [](float in, float /*dry*/, float share) { return in * share; });
}

}  // namespace

EffectChain::EffectChain(const Dimensions& dimensions) noexcept
    : frames_(dimensions.tick_frames),
      fade_frames_(dimensions.ticks_in(kFadeTime) * frames_),
      retry_frames_(dimensions.ticks_in(kRetryTime) * frames_),
      clear_frames_(dimensions.declick_frames) {}

void EffectChain::install(std::span<const EffectLink> links) noexcept {
  links_ = links;
  for (const EffectLink& link : links_) {
    EffectStage& stage = *link.stage;
    stage.leaving = !stage.presence.enter() || link.numbers.empty();
    if (!stage.leaving) stage.unit->heir = std::max(stage.unit->heir, stage.serial);
    if (!is_leaving(stage)) stage.unit->values.configure(link.numbers);
  }
  moving_ = true;
}

void EffectChain::abandon() noexcept {
  for (const EffectLink& link : links_) set_share(*link.stage, 0);
}

void EffectChain::clear() noexcept {
  if (empty() || closing_frames_ > 0) return;
  closing_frames_ = clear_frames_;
  moving_ = true;
}

bool EffectChain::advance_parameters() noexcept {
  bool moving = false;
  for (const EffectLink& link : links_) {
    if (!is_leaving(*link.stage)) moving |= link.stage->unit->values.advance(frames_);
  }
  return moving;
}

void EffectChain::flush_parameters(bool sounding) noexcept {
  for (const EffectLink& link : links_) {
    if (is_leaving(*link.stage)) continue;
    EffectUnit& unit = *link.stage->unit;
    unit.values.flush([&](std::size_t index, float value) {
      moving_ = true;
      if (index + 1 == unit.values.size()) return;
      unit.effect->set_parameter(static_cast<int>(index), value);
      // So that the next sound starts with the new value, and not with a glide to it.
      unit.needs_reset |=
          unit.heard_in == nullptr || (unit.heard_in == link.stage.get() && !sounding);
    });
  }
}

float EffectChain::goal(const EffectStage& stage) const noexcept {
  const EffectStage* const heard_in = stage.unit->heard_in;
  const bool waits = stage.retry_frames > 0 || (heard_in != nullptr && heard_in != &stage);
  return waits ? 0 : resting_share(stage);
}

void EffectChain::jump() noexcept {
  if (closing_frames_ > 0) reset_effects();
  closing_frames_ = opening_frames_ = 0;
  for (const EffectLink& link : links_) {
    link.stage->retry_frames = 0;
    set_share(*link.stage, goal(*link.stage));
  }
  review();
}

void EffectChain::review() noexcept {
  moving_ = closing_frames_ > 0 || opening_frames_ > 0;
  ringing_ = false;
  for (const EffectLink& link : links_) {
    const EffectStage& stage = *link.stage;
    moving_ |= stage.share != resting_share(stage);
    ringing_ |= stage.retry_frames > 0 || (stage.share > 0 && stage.unit->effect->ringing());
  }
}

void EffectChain::reset_effects() noexcept {
  for (const EffectLink& link : links_) {
    link.stage->unit->needs_reset |= link.stage->unit->heard_in == link.stage.get();
    link.stage->last_frame = {};
  }
}

/// Moves a count of frames on by a tick, and gives the share of a clear's fade that it stands for.
Sweep EffectChain::count_down(int& frames) const noexcept {
  const auto length = static_cast<float>(clear_frames_);
  const float start = static_cast<float>(frames) / length;
  frames -= frames_;
  return {start, static_cast<float>(frames) / length};
}

// A clear goes through silence. Going round the effects would let out what a filter holds back.
void EffectChain::process(dsp::Block block, dsp::Block dry, bool sounding) noexcept {
  if (opening_frames_ > 0) {
    const Sweep left = count_down(opening_frames_);
    fade(block, frames_, 1 - left.start, 1 - left.end);
  }
  for (const EffectLink& link : links_) {
    EffectStage& stage = *link.stage;
    if (!sounding) stage.last_frame = {};
    stage.retry_frames = std::max(0, stage.retry_frames - frames_);
    run(stage, block, dry);
    for (int channel = 0; channel < 2 * block.pairs; ++channel) {
      stage.last_frame[static_cast<std::size_t>(channel)] = block.channel(channel)[frames_ - 1];
    }
  }
  if (closing_frames_ > 0) {
    const Sweep left = count_down(closing_frames_);
    fade(block, frames_, left.start, left.end);
    if (closing_frames_ == 0) {
      reset_effects();
      opening_frames_ = clear_frames_;
    }
  }
  review();
}

// A fade scales the effect's input as well as its output, or a delay would repeat the edge at
// which it came in.
void EffectChain::run(EffectStage& stage, dsp::Block block, dsp::Block dry) noexcept {
  // A little over, so that rounding never adds a tick.
  const float reach = 1.001f * static_cast<float>(frames_) / static_cast<float>(fade_frames_);
  const float from = stage.share;
  const float to = std::clamp(goal(stage), from - reach, from + reach);
  if (from == 0 && to == 0) return set_share(stage, 0);

  const int channels = 2 * block.pairs;
  for (int channel = 0; channel < channels; ++channel) {
    std::copy_n(block.channel(channel), frames_, dry.channel(channel));
  }
  const bool partly = from != 1 || to != 1;
  if (partly) fade(block, frames_, from, to);
  EffectUnit& unit = *stage.unit;
  if (std::exchange(unit.needs_reset, false)) unit.effect->reset();
  unit.heard_in = &stage;
  unit.effect->process({block.first, block.stride, channels, frames_});
  if (!is_sane(block, frames_)) return recover(stage, block, dry);
  if (partly) {
    for_each_sample(block, dry, frames_, from, to, [](float wet, float plain, float share) {
      return wet * share + plain * (1 - share * share);
    });
  }
  set_share(stage, to);
}

// The input goes on in place of the bad block, bent to meet the last good frame.
void EffectChain::recover(EffectStage& stage, dsp::Block block, dsp::Block dry) noexcept {
  for (int channel = 0; channel < 2 * block.pairs; ++channel) {
    const float* const plain = dry.channel(channel);
    const float gap = stage.last_frame[static_cast<std::size_t>(channel)] - plain[0];
    const float slope = stage.share > 0 ? gap / static_cast<float>(frames_) : 0;
    for (int i = 0; i < frames_; ++i) {
      block.channel(channel)[i] = plain[i] + slope * static_cast<float>(frames_ - 1 - i);
    }
  }
  set_share(stage, 0);
  stage.retry_frames = retry_frames_;
  ++faults_;
}

}  // namespace throng::core
