#include "dsp/compressor.hpp"

#include "dsp/decibels.hpp"
#include "dsp/group_gains.hpp"

#include <algorithm>
#include <limits>
#include <span>

namespace throng::dsp {

void Compressor::configure(const CompressorSettings& settings, int sample_rate) noexcept {
  threshold_db_ = settings.threshold_db;
  knee_db_ = settings.knee_db;
  knee_start_ = db_to_gain(threshold_db_ - knee_db_ / 2);
  slope_ = 1 - 1 / settings.ratio;
  attack_decay_ = decay_over(kGroupFrames, settings.attack.count() * sample_rate);
  release_decay_ = decay_over(kGroupFrames, settings.release.count() * sample_rate);
}

float Compressor::wanted_reduction_db(float peak) const noexcept {
  if (peak <= knee_start_) return 0;
  const float over_db = gain_to_db(peak) - threshold_db_;
  const float into_knee_db = std::max(0.0f, over_db + knee_db_ / 2);
  if (into_knee_db >= knee_db_) return slope_ * std::max(0.0f, over_db);
  return slope_ * into_knee_db * into_knee_db / (2 * knee_db_);
}

// The release holds the peaks first and the attack smooths them after, so a steady tone settles on
// the static curve however the two times compare.
void Compressor::follow(float wanted_db) noexcept {
  constexpr float kAtRestDb = 1e-4f;
  held_db_ = std::max(wanted_db, wanted_db + (held_db_ - wanted_db) * release_decay_);
  reduction_db_ = held_db_ + (reduction_db_ - held_db_) * attack_decay_;
  if (held_db_ < kAtRestDb && reduction_db_ < kAtRestDb) held_db_ = reduction_db_ = 0;
}

bool Compressor::decide(const Kernels& kernels, const SideChain& heard,
                        GroupGains& gains) noexcept {
  const std::span<float> values = gains.values();
  if (heard.gain == 0) {
    std::ranges::fill(values, 0.0f);
  } else {
    gains.measure(kernels, heard.block);
  }
  if (at_rest() && std::ranges::max(values) * heard.gain <= knee_start_) return false;

  // Separate passes, so that the logarithms and powers do not wait for each other.
  for (float& value : values) value = wanted_reduction_db(value * heard.gain);
  for (float& value : values) {
    follow(value);
    value = reduction_db_;
  }
  for (float& value : values) value = db_to_gain(-value);
  gain_ = values.back();
  return true;
}

void Compressor::process(const Kernels& kernels, Block block, int frames,
                         const std::optional<SideChain>& side_chain) noexcept {
  if (idle()) return;
  GroupGains gains(gain_, frames);
  if (decide(kernels, side_chain.value_or(SideChain{block, 1}), gains)) {
    gains.apply(kernels, block, std::numeric_limits<float>::max());
  }
}

void Compressor::rest(const Kernels& kernels, int frames,
                      const std::optional<SideChain>& side_chain) noexcept {
  const SideChain heard = side_chain.value_or(SideChain{});
  if (at_rest() && heard.gain == 0) return;
  GroupGains gains(gain_, frames);
  decide(kernels, heard, gains);
}

}  // namespace throng::dsp
