#include "bench/engines/work.hpp"

#include "tests/support/signals.hpp"

#include <cmath>
#include <numbers>

namespace throng::bench {
namespace {

constexpr std::size_t kClips = 32;
constexpr float kOffset = 0.05f;

// A whole number of cycles fits a tenth of a second, so one period serves the whole loop.
std::vector<float> make_clip(std::size_t index, const Crowd& crowd) {
  const auto frames = static_cast<std::size_t>(crowd.clip_rate);
  const auto tone = [&](std::size_t channel) {
    return test::sine(tone_hz(index, channel), kToneAmplitude, frames / 10, crowd.clip_rate);
  };
  test::Samples period = crowd.channels == 2 ? test::interleave(tone(0), tone(1)) : tone(0);
  for (float& sample : period) sample += kOffset;
  std::vector<float> clip;
  for (int i = 0; i < 10; ++i) clip.insert(clip.end(), period.begin(), period.end());
  return clip;
}

}  // namespace

double tone_hz(std::size_t clip, std::size_t channel) {
  return static_cast<double>(800 + 130 * clip + 50 * channel);
}

Work make_work(const Crowd& crowd) {
  Work work{.clip_rate = crowd.clip_rate,
            .channels = crowd.channels,
            .real_voices = crowd.real_voices,
            .treatment = crowd.treatment};
  for (std::size_t i = 0; i < kClips; ++i) work.clips.push_back(make_clip(i, crowd));

  const auto voices = static_cast<std::size_t>(crowd.voices);
  const test::Samples detune = test::noise(crowd.pitch_spread, voices, 1);
  const test::Samples start = test::noise(0.49f, voices, 2);
  for (std::size_t i = 0; i < voices; ++i) {
    const float pan = 0.2f * (static_cast<float>(i % kPanPositions) - 3.5f);
    work.voices.push_back(
        {.clip = i % kClips,
         .pitch = crowd.pitch * (1 + detune[i]),
         .pan = crowd.channels == 1 ? pan : 0,
         .from_frame = static_cast<int>((start[i] + 0.5f) * static_cast<float>(crowd.clip_rate))});
  }
  // At a typical distance, a positional voice is as loud as a plain one.
  const float metres = crowd.treatment.positional ? 25 : 1;
  const float gain = 5 * metres / std::sqrt(static_cast<float>(work.mixed_voices()));
  for (VoiceSpec& voice : work.voices) voice.gain = gain;
  return work;
}

std::vector<std::vector<Vec3>> make_laps(std::size_t voices) {
  constexpr float kPi = std::numbers::pi_v<float>;
  constexpr float kRadius = 4;
  const test::Samples area = test::noise(0.495f, voices, 3);
  const test::Samples bearing = test::noise(kPi, voices, 4);
  const test::Samples phase = test::noise(kPi, voices, 5);

  std::vector<std::vector<Vec3>> steps(2 * kMovesPerSecond);
  for (std::size_t i = 0; i < voices; ++i) {
    const float distance = 60 * std::sqrt(0.505f + area[i]);
    const Vec3 centre{distance * std::sin(bearing[i]), 1, distance * std::cos(bearing[i])};
    for (std::size_t step = 0; step < steps.size(); ++step) {
      const float angle = phase[i] + kPi * static_cast<float>(step) / kMovesPerSecond;
      steps[step].push_back(
          {centre.x + kRadius * std::sin(angle), centre.y, centre.z + kRadius * std::cos(angle)});
    }
  }
  return steps;
}

}  // namespace throng::bench
