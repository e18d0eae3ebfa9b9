#include "dsp/compressor.hpp"

#include "dsp/decibels.hpp"

#include <algorithm>
#include <array>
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

void Compressor::process(const Kernels& kernels, Stereo block, int frames) noexcept {
  const bool at_rest = held_db_ == 0 && reduction_db_ == 0;
  if (at_rest && slope_ == 0) return;

  std::array<float, kMaxBlockFrames / kGroupFrames + 1> storage;
  const auto gains = std::span(storage).first(static_cast<std::size_t>(frames / kGroupFrames) + 1);
  const auto peaks = gains.subspan(1);
  kernels.group_peaks(block, frames, peaks.data());
  if (at_rest && *std::max_element(peaks.begin(), peaks.end()) <= knee_start_) return;

  // Separate passes, so that the logarithms and powers do not wait for each other.
  for (float& value : peaks) value = wanted_reduction_db(value);
  for (float& value : peaks) {
    follow(value);
    value = reduction_db_;
  }
  for (float& value : peaks) value = db_to_gain(-value);
  gains.front() = gain_;
  gain_ = gains.back();
  kernels.scale_groups(block, frames, gains.data(), std::numeric_limits<float>::max());
}

void Compressor::rest(int frames) noexcept {
  if (held_db_ == 0 && reduction_db_ == 0) return;
  for (int at = 0; at < frames; at += kGroupFrames) follow(0);
  gain_ = db_to_gain(-reduction_db_);
}

}  // namespace throng::dsp
