#include "bench/engines/same_work.hpp"

#include "bench/harness/report.hpp"
#include "tests/support/signals.hpp"

#include <cmath>
#include <numbers>

namespace throng::bench {
namespace {

// Far enough down that Throng's compressor and limiter rest, and the mix is a plain sum.
constexpr float kQuiet = 0.04f;
// The pan laws differ by up to this much. A tone at the wrong pitch is tens of decibels down.
constexpr double kLevelToleranceDb = 1.5;

std::vector<float> listen(Engine& engine) {
  record(engine, kSettleFrames);
  return record(engine, 4096);
}

// The window keeps the tones out of the mean.
double mean_of(const std::vector<float>& stereo) {
  double sum = 0, weights = 0;
  for (std::size_t i = 0; i < stereo.size(); i += 2) {
    const double phase = static_cast<double>(i) / static_cast<double>(stereo.size());
    const double weight = std::pow(std::sin(std::numbers::pi * phase), 4);
    sum += weight * (stereo[i] + stereo[i + 1]);
    weights += weight;
  }
  return sum / weights;
}

Result<void> check_solo(const Work& work, const VoiceSpec& voice, const std::vector<float>& heard) {
  const auto amplitude = [&](std::size_t side) {
    const double hz = tone_hz(voice.clip, work.channels == 2 ? side : 0) * voice.pitch;
    return test::fit_tone(test::channel(heard, side), hz, kOutputRate).amplitude;
  };
  const double left = amplitude(0), right = amplitude(1);
  const double expected = kToneAmplitude * voice.gain * std::sqrt(work.channels);
  const double error_db = test::to_db(std::hypot(left, right) / expected);
  if (!(std::abs(error_db) < kLevelToleranceDb)) {
    return Error{"a voice's tone is off by " + fixed(error_db, 1, " dB")};
  }
  if (voice.pan != 0 && (right > left) != (voice.pan > 0)) {
    return Error{"a voice is on the wrong side"};
  }
  return {};
}

}  // namespace

Result<void> check_same_work(const Contender& contender, Work work) {
  for (VoiceSpec& voice : work.voices) voice.gain *= kQuiet;
  const MadeEngine made = contender.make(work);
  if (!made) return made.error();
  Engine& engine = **made;

  // Each engine has its own pan law, so its own output for single voices is the yardstick.
  double mean_per_voice = 0;
  for (std::size_t i = 0; i < kPanPositions; ++i) {
    engine.start(i);
    const std::vector<float> heard = listen(engine);
    if (Result<void> solo = check_solo(work, work.voices[i], heard); !solo) return solo;
    mean_per_voice += mean_of(heard) / kPanPositions;
    engine.stop_all();
    record(engine, kSettleFrames);
  }

  for (std::size_t i = 0; i < work.voices.size(); ++i) engine.start(i);
  const double heard = mean_of(listen(engine)) / mean_per_voice;
  const int expected = work.mixed_voices();
  // Which voices go virtual is the mixer's choice, and their pans shift the mean a little.
  const double tolerance = work.real_voices > 0 ? 0.1 * expected : 0.5;
  if (std::abs(heard - expected) < tolerance) return {};
  return Error{"the output holds " + fixed(heard, 1) + " voices of " + std::to_string(expected)};
}

}  // namespace throng::bench
