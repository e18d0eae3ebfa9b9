// A feedback delay network of 16 lines behind three stages of diffusion. room.cpp has its numbers.

#include "dsp/effects/band_filter.hpp"
#include "dsp/effects/echoing.hpp"
#include "dsp/effects/room.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

namespace throng::dsp {
namespace {

constexpr int kCentre = 2;
constexpr int kLfe = 3;
/// The line that all speakers share as the width goes to 0. Each has that of its own number too.
constexpr std::size_t kSharedLine = kMaxEffectChannels;
constexpr double kPathFadeSeconds = 0.008;

class Reverb final : public EchoingEffect {
 public:
  explicit Reverb(const ReverbSettings& settings) : EchoingEffect(settings) {}

 private:
  void allocate_lines() override {
    ring_ = {};
    lines_ = add_room_lines(ring_, format().sample_rate);
    ring_.allocate();
    network_.lines = lines_.stages;
    input_filter_ = {kernels(), format().sample_rate};
  }

  void follow_settings(bool at_once) noexcept override {
    const auto& wanted = settings<ReverbSettings>();
    room_ = design_room(wanted, lines_, format().sample_rate);
    paths_to_check_ = at_once ? 0 : kReverbLines;
    if (at_once) {
      network_.paths = room_.paths;
      network_.fading = -1;
    }
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      steps_[i] = std::polar(1.0, room_.spins[i] * kChunkFrames);
    }
    input_filter_.aim({.shape = EqShape::low_pass, .frequency_hz = room_.input_cutoff_hz}, at_once);

    const int speakers = format().channels > kLfe ? format().channels - 1 : format().channels;
    const float gain = std::sqrt(kReverbLines / static_cast<float>(speakers));
    const float angle = wanted.width * std::numbers::pi_v<float> / 2;
    aim(own_gain_, gain * std::sin(angle), at_once);
    aim(shared_gain_, gain * std::cos(angle), at_once);
    aim_mix(wanted.wet, wanted.dry, at_once);
  }

  float echo(const EffectBlock& chunk, Wet& wet) noexcept override {
    take_input(chunk);
    turn();
    if (network_.fading < 0) start_next_fade();
    network_.share = next_sweep(fade_);
    kernels().reverberate(ring_, network_);
    if (network_.fading >= 0 && !fade_.moving()) {
      network_.paths[last_checked_] = network_.next;
      network_.fading = -1;
    }

    const float* const shared = ring_.at(lines_.stages.back()[kSharedLine]);
    const Sweep own_gain = next_sweep(own_gain_);
    const Sweep shared_gain = next_sweep(shared_gain_);
    for (std::size_t i = 0; i < static_cast<std::size_t>(chunk.channels); ++i) {
      if (i == kLfe) continue;
      std::copy_n(ring_.at(lines_.stages.back()[i]), kChunkFrames, wet[i].begin());
      kernels().blend(wet[i].data(), own_gain, shared, shared_gain);
    }
    ring_.advance();
    // Each line is a sum of them all, so one speaks for the rest.
    return kernels().magnitude(shared);
  }

  /// Folds the speakers into left and right.
  void take_input(const EffectBlock& chunk) noexcept {
    std::array<Chunk, 2> sides;
    for (int side = 0; side < 2; ++side) {
      float* const sum = sides[static_cast<std::size_t>(side)].data();
      std::copy_n(chunk.channel(side).data(), kChunkFrames, sum);
      for (int pair = kCentre; pair < chunk.channels; pair += 2) {
        const float gain = pair == kCentre ? std::numbers::sqrt2_v<float> / 2 : 1;
        const int channel = pair == kCentre ? kCentre : pair + side;
        kernels().blend(sum, {1, 1}, chunk.channel(channel).data(), {gain, gain});
      }
    }
    input_filter_.process({sides[0].data(), kChunkFrames, 2, kChunkFrames});
    for (std::size_t side = 0; side < 2; ++side) {
      std::ranges::copy(sides[side], ring_.at(lines_.inputs[side]));
    }
    ring_.publish();
  }

  void turn() noexcept {
    for (std::size_t i = 0; i < angles_.size(); ++i) {
      // The sweep is a chord, inside the circle. Left there, it would shorten long decays.
      const double radius = 1 + (1 - steps_[i].real()) / 6;
      const std::complex<float> from(radius * angles_[i]);
      const std::complex<float> to(radius * (angles_[i] *= steps_[i]));
      network_.turns[i] = {{from.real(), to.real()}, {from.imag(), to.imag()}};
    }
  }

  // A crossfade loses energy, so the paths take turns. All at once would dip and drain the tail.
  void start_next_fade() noexcept {
    while (paths_to_check_ > 0) {
      --paths_to_check_;
      last_checked_ = (last_checked_ + 1) % kReverbLines;
      if (network_.paths[last_checked_] == room_.paths[last_checked_]) continue;
      network_.fading = static_cast<int>(last_checked_);
      network_.next = room_.paths[last_checked_];
      fade_ = Ramp<Straight>(0);
      fade_.aim(1, whole_chunks(kPathFadeSeconds * format().sample_rate));
      return;
    }
  }

  int reach_frames() const noexcept override { return lines_.reach_frames; }

  void clear_lines() noexcept override {
    ring_.clear();
    input_filter_.forget();
    for (std::size_t i = 0; i < angles_.size(); ++i) {
      angles_[i] = std::polar(1.0, static_cast<double>(i * i));
    }
  }

  Ring ring_;
  RoomLines lines_;
  /// What the network is, or is on its way to.
  Room room_;
  Network network_;
  BandFilter input_filter_;
  std::array<std::complex<double>, kReverbLines / 2> angles_{};
  std::array<std::complex<double>, kReverbLines / 2> steps_{};
  int paths_to_check_ = 0;
  std::size_t last_checked_ = 0;
  Ramp<Straight> fade_;
  Ramp<Straight> own_gain_;
  Ramp<Straight> shared_gain_;
};

}  // namespace

std::shared_ptr<Effect> make_reverb(const ReverbSettings& settings) {
  return std::make_shared<Reverb>(settings);
}

}  // namespace throng::dsp
