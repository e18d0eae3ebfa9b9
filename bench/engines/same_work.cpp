#include "bench/engines/same_work.hpp"

#include "bench/harness/report.hpp"
#include "tests/support/signals.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace throng::bench {
namespace {

// Far enough down that Throng's compressor and limiter rest, and the mix is a plain sum.
constexpr float kQuiet = 0.04f;
// The pan laws differ by up to this much. A tone at the wrong pitch is tens of decibels down.
constexpr double kLevelToleranceDb = 1.5;
// OpenAL's decoders are not level all the way round.
constexpr double kSurroundToleranceDb = 4;

std::vector<float> listen(Engine& engine) {
  record(engine, kSettleFrames);
  return record(engine, 4096);
}

// The window keeps the tones out of the mean.
double mean_of(const std::vector<float>& samples) {
  double sum = 0, weights = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double phase = static_cast<double>(i) / static_cast<double>(samples.size());
    const double weight = std::pow(std::sin(std::numbers::pi * phase), 4);
    sum += weight * samples[i];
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

/// Returns the mean that one voice adds to the output.
Result<double> check_panned(Engine& engine, const Work& work) {
  // Each engine has its own pan law, so its own output for single voices is the yardstick.
  double mean_per_voice = 0;
  for (std::size_t i = 0; i < kPanPositions; ++i) {
    engine.start(i);
    const std::vector<float> heard = listen(engine);
    if (Result<void> solo = check_solo(work, work.voices[i], heard); !solo) return solo.error();
    mean_per_voice += mean_of(heard) / kPanPositions;
    engine.stop_all();
    record(engine, kSettleFrames);
  }
  return mean_per_voice;
}

/// The power of a voice's tone in each speaker, against that of the voice at one metre.
std::vector<double> powers_of(const VoiceSpec& voice, const std::vector<float>& heard,
                              std::size_t speakers) {
  std::vector<double> powers;
  for (std::size_t speaker = 0; speaker < speakers; ++speaker) {
    test::Samples alone;
    for (std::size_t i = speaker; i < heard.size(); i += speakers) alone.push_back(heard[i]);
    const double amplitude =
        test::fit_tone(alone, tone_hz(voice.clip, 0) * voice.pitch, kOutputRate).amplitude;
    powers.push_back(std::pow(amplitude / (kToneAmplitude * voice.gain), 2));
  }
  return powers;
}

/// Returns the same for voices that are where it leaves them all.
Result<double> check_positional(Engine& engine, const Work& work) {
  // The highest tone, which both engines' low-passes take at least 10 dB from.
  const std::size_t voice = work.clips.size() - 1;
  engine.start(voice);
  std::vector<float> heard;
  // Behind on the left, and then further off on the right.
  for (const Vec3 position : {Vec3{-8, 0, 6}, Vec3{16, 0, 12}}) {
    engine.move(std::vector(work.voices.size(), position));
    record(engine, 4 * kSettleFrames);
    heard = listen(engine);
    const std::vector<double> powers = powers_of(work.voices[voice], heard, engine.speakers());

    const auto loudest = std::ranges::max_element(powers) - powers.begin();
    if ((loudest % 2 == 1) != (position.x > 0) || (powers.size() > 2 && loudest < 4)) {
      return Error{"a voice is in the wrong speaker"};
    }
    const double level = std::sqrt(std::accumulate(powers.begin(), powers.end(), 0.0));
    const double error_db = test::to_db(level * std::hypot(position.x, position.z));
    const bool right = work.treatment.lowpass ? error_db < -10 && error_db > -22
                                              : std::abs(error_db) < kSurroundToleranceDb;
    if (!right) return Error{"a moved voice's tone is at " + fixed(error_db, 1, " dB")};
  }
  engine.stop_all();
  record(engine, kSettleFrames);
  return mean_of(heard);
}

Result<void> check_tail(Engine& engine) {
  engine.start(0);
  const double sounding = test::rms(record(engine, kOutputRate / 2));
  engine.stop_all();
  record(engine, kOutputRate / 10);
  const double early = test::rms(record(engine, kOutputRate / 2));
  const double late = test::rms(record(engine, kOutputRate / 2));
  if (early > sounding / 1000 && late > early / 100 && late < early / 2) return {};
  return Error{"the reverb has no decaying tail"};
}

}  // namespace

Result<void> check_same_work(const Contender& contender, Work work) {
  for (VoiceSpec& voice : work.voices) voice.gain *= kQuiet;
  const MadeEngine made = contender.make(work);
  if (!made) return made.error();
  Engine& engine = **made;
  if (work.treatment.reverb) return check_tail(engine);

  const Result<double> mean_per_voice =
      work.treatment.positional ? check_positional(engine, work) : check_panned(engine, work);
  if (!mean_per_voice) return mean_per_voice.error();

  for (std::size_t i = 0; i < work.voices.size(); ++i) engine.start(i);
  const double heard = mean_of(listen(engine)) / *mean_per_voice;
  const int expected = work.mixed_voices();
  // Which voices go virtual is the mixer's choice, and their pans shift the mean a little.
  const double tolerance = work.real_voices > 0 ? 0.1 * expected : 0.5;
  if (std::abs(heard - expected) < tolerance) return {};
  return Error{"the output holds " + fixed(heard, 1) + " voices of " + std::to_string(expected)};
}

}  // namespace throng::bench
