#include "tests/effects/rack.hpp"

#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

namespace throng::test {
namespace {

using namespace std::chrono_literals;

constexpr int kRate = 48'000;

ReverbSettings wet_only(ReverbSettings settings) {
  settings.wet = 1;
  settings.dry = 0;
  return settings;
}

/// Until it has fallen by 50 dB.
Channels impulse_response(const ReverbSettings& settings, const EffectFormat& format) {
  const double seconds = 0.85 * settings.decay.count() + settings.pre_delay.count();
  return Rack(wet_only(settings), format)
      .run({impulse(static_cast<std::size_t>(seconds * format.sample_rate))});
}

/// The octaves of 500 and 1000 Hz.
Channels middle_of(const Channels& audio, int rate) {
  const EqBand low{EqShape::high_pass, 354}, high{EqShape::low_pass, 1414};
  return Rack(EqSettings{{low, low, high, high}}, {.sample_rate = rate}).run(audio);
}

double energy(std::span<const float> samples) {
  return std::pow(rms(samples), 2) * static_cast<double>(samples.size());
}

/// T30: the slope of Schroeder's integral from -5 to -35 dB.
double decay_seconds(const Channels& response, int rate) {
  const double all = energy(response[0]) + energy(response[1]);
  double left = all, count = 0, sum_t = 0, sum_db = 0, sum_tt = 0, sum_tdb = 0;
  for (std::size_t i = 0; left > all * 3.162e-4; ++i) {
    if (left < all * 0.3162 && i % 16 == 0) {
      const double t = static_cast<double>(i) / rate, db = 10 * std::log10(left);
      ++count, sum_t += t, sum_db += db, sum_tt += t * t, sum_tdb += t * db;
    }
    left -= response[0][i] * response[0][i] + response[1][i] * response[1][i];
  }
  return -60 * (count * sum_tt - sum_t * sum_t) / (count * sum_tdb - sum_t * sum_db);
}

void expect_decay_and_level(const ReverbSettings& settings, const EffectFormat& format) {
  const int rate = format.sample_rate;
  const double decay = settings.decay.count();
  SCOPED_TRACE(testing::Message() << decay << " s at " << rate << " Hz, size " << settings.size
                                  << ", damping " << settings.damping);
  const Channels response = impulse_response(settings, format);
  const Channels middle = middle_of(response, rate);
  EXPECT_NEAR(decay_seconds(response, rate) / decay, 1, 0.1);
  EXPECT_NEAR(decay_seconds(middle, rate) / decay, 1, 0.1);
  const double input = energy(middle_of({impulse(rate / 10)}, rate)[0]);
  EXPECT_NEAR(10 * std::log10((energy(middle[0]) + energy(middle[1])) / input), 0, 1.5);
}

class Reverb : public EachSimd {};
THRONG_ON_EACH_SIMD(Reverb);

TEST_P(Reverb, HasItsDecayTimeAndLevelByDefault) {
  expect_decay_and_level({}, {.simd = GetParam()});
}

TEST(ReverbTail, HasItsDecayTimeAndLevelAcrossTheSettings) {
  for (const auto [rate, decay] : {std::pair{8000, 0.1},
                                   {8000, 1.0},
                                   {22'050, 4.0},
                                   {44'100, 0.3},
                                   {48'000, 0.1},
                                   {96'000, 0.6},
                                   {192'000, 0.2}}) {
    for (const auto [size, damping] :
         {std::pair{0.0f, 0.0f}, {0, 1}, {0.6f, 0.3f}, {1, 0}, {1, 1}}) {
      expect_decay_and_level({.decay = Seconds{decay}, .size = size, .damping = damping},
                             {.sample_rate = rate});
    }
  }
  expect_decay_and_level({.decay = 30s, .size = 0, .modulation = 1}, {.sample_rate = 8000});
}

TEST(ReverbTail, DampingHalvesTheDecayWhereDocumented) {
  const EqBand near{EqShape::peak, 3500, 24, 8};
  Rack narrow(EqSettings{{near, near, near}}, {});
  const Channels response = narrow.run(impulse_response({.decay = 2s, .damping = 1}, {}));
  EXPECT_NEAR(decay_seconds(response, kRate), 1, 0.15);
}

TEST(ReverbTail, StartsAfterThePreDelayAndIsDenseAtOnce) {
  for (const float size : {0.0f, 1.0f}) {
    const Samples heard = impulse_response({.decay = 1s, .pre_delay = 250ms, .size = size}, {})[0];
    const std::span tail = std::span(heard).subspan(kRate / 4);
    EXPECT_EQ(peak(std::span(heard).first(kRate / 4)), 0);
    EXPECT_GT(peak(tail.first(kRate / 100)), peak(tail) / 10);

    // In Gaussian noise, 31.7% of the samples are larger than the RMS.
    for (int ms = 10; ms < 200; ms += 20) {
      const std::span window = tail.subspan(48 * ms, 960);
      const double level = rms(window);
      const auto larger =
          std::ranges::count_if(window, [&](float x) { return std::abs(x) > level; });
      EXPECT_GT(static_cast<double>(larger) / 960, 0.8 * 0.317) << ms << " ms";
    }
  }
}

/// How far the highest line of the spectrum from 200 to 1200 Hz is over its neighbours, and how
/// uneven the lines are. For noise that is about 9 dB, and 1.
std::pair<double, double> peakiness(std::span<const float> tail, int rate, double decay) {
  const auto length = static_cast<double>(tail.size());
  std::vector<double> level(tail.size());
  for (std::size_t i = 0; i < tail.size(); ++i) {
    const auto at = static_cast<double>(i);
    level[i] = tail[i] * std::pow(1000, at / rate / decay) *
               std::pow(std::sin(std::numbers::pi * at / length), 2);
  }
  std::vector<double> powers;
  for (int hz = 200; hz < 1200; ++hz) {
    const double twice_cos = 2 * std::cos(2 * std::numbers::pi * hz / rate);
    double last = 0, before = 0;
    for (const double sample : level)
      before = std::exchange(last, sample + twice_cos * last - before);
    powers.push_back(last * last + before * before - twice_cos * last * before);
  }
  const double mean = std::reduce(powers.begin(), powers.end()) / 1000;
  const double square =
      std::inner_product(powers.begin(), powers.end(), powers.begin(), 0.0) / 1000;
  return {10 * std::log10(std::ranges::max(powers) / mean), std::sqrt(square / (mean * mean) - 1)};
}

TEST(ReverbTail, HasNoMorePeaksThanNoise) {
  const auto late = [](const ReverbSettings& settings) {
    const Samples heard = impulse_response(settings, {.sample_rate = 8000})[0];
    return peakiness(std::span(heard).subspan(8000, 8000), 8000, settings.decay.count());
  };
  const auto [noise_db, noise_spread] = peakiness(noise(1, 8000), 8000, 1e9);
  for (const float size : {0.0f, 0.6f, 1.0f}) {
    const auto [peak_db, spread] = late({.decay = 3s, .size = size});
    EXPECT_LT(peak_db, noise_db + 3) << size;
    EXPECT_LT(spread, noise_spread * 1.25) << size;
  }
  // The measure does see the modes of a network that stands still.
  EXPECT_GT(late({.decay = 3s, .size = 0, .modulation = 0}).second, noise_spread * 1.6);
}

double correlation(const Samples& a, const Samples& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / std::sqrt(energy(a) * energy(b));
}

TEST(ReverbTail, GivesEachSpeakerItsOwnEqualShareAndLfeNone) {
  const double stereo = energy(impulse_response({.decay = 1s}, {})[0]) * 2;
  for (const int channels : {2, 6, 8}) {
    Channels heard = impulse_response({.decay = 1s}, {.channels = channels});
    if (channels > 2) {
      EXPECT_EQ(peak(heard[3]), 0);
      heard.erase(heard.begin() + 3);
    }
    for (std::size_t i = 0; i < heard.size(); ++i) {
      EXPECT_NEAR(energy(heard[i]) * static_cast<double>(heard.size()) / stereo, 1, 0.2);
      for (std::size_t j = 0; j < i; ++j) EXPECT_NEAR(correlation(heard[i], heard[j]), 0, 0.15);
    }
  }
  const Channels narrow = impulse_response({.decay = 1s, .width = 0}, {});
  EXPECT_EQ(narrow[0], narrow[1]);
  EXPECT_NEAR(energy(narrow[0]) * 2 / stereo, 1, 0.2);
}

TEST(ReverbTail, HearsEverySpeakerButLfe) {
  for (std::size_t speaker = 0; speaker < 8; ++speaker) {
    Channels input(8, Samples(4800));
    input[speaker][0] = 1;
    const Channels heard =
        Rack(wet_only({.decay = 100ms, .damping = 0}), {.channels = 8}).run(input);
    EXPECT_NEAR(7 * energy(heard[0]), speaker == 3 ? 0 : 0.85, 0.2) << speaker;
  }
}

TEST(ReverbTail, KeepsItsLevelWhileTheDecayOrTheSizeMoves) {
  for (const std::string_view key : {"decay", "size"}) {
    Rack rack(wet_only({.decay = 500ms}), {});
    rack.left(noise(0.5f, kRate / 2));
    const double before = rms(rack.left(noise(0.5f, 4800, 2)));
    for (std::uint32_t step = 1; step <= 20; ++step) {
      rack.set(key, 0.5f + 0.025f * static_cast<float>(step));
      EXPECT_NEAR(to_db(rms(rack.left(noise(0.5f, 2400, 2 + step))) / before), 0, 1.5) << key;
    }
  }
}

TEST(ReverbTail, TakesOnANewDecayWhileItRings) {
  Rack rack(wet_only({.decay = 10s, .damping = 0}), {});
  rack.left(impulse(4800));
  rack.set("decay", 0.5f);
  rack.left(Samples(7200));
  EXPECT_NEAR(decay_seconds(rack.run({Samples(kRate / 2)}), kRate), 0.5, 0.05);
}

}  // namespace
}  // namespace throng::test
