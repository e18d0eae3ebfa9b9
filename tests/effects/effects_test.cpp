// The tables of parameters, what every effect promises, the EQ and the delay.

#include "tests/effects/rack.hpp"

#include <cfenv>
#include <cmath>
#include <complex>
#include <limits>
#include <numbers>

namespace throng::test {
namespace {

using namespace std::chrono_literals;
using Complex = std::complex<double>;

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();

TEST(Parameters, ReadAndWriteTheSettingsInTheUnitOfTheirKey) {
  EffectSettings settings = DelaySettings{.time = 120ms};
  const int time = find_parameter(settings, "time_ms").value();
  EXPECT_EQ(get_parameter(settings, time), 120);
  EXPECT_EQ(parameters_of(settings)[time].initial, 250);

  for (const float value : {1e9f, kNan}) set_parameter(settings, time, value);
  EXPECT_EQ(std::get<DelaySettings>(settings).time, 4s);
  for (const int unknown : {-1, 99}) set_parameter(settings, unknown, 1);
  EXPECT_EQ(get_parameter(DelaySettings{.time = Seconds{kNan}}, time), 250);
  EXPECT_FALSE(find_parameter(settings, "decay"));
  EXPECT_TRUE(parameters_of(std::shared_ptr<Effect>{}).empty());
}

TEST(Parameters, RepeatForEachOfEightBands) {
  EffectSettings settings = EqSettings{std::vector<EqBand>(9)};
  const int index = find_parameter(settings, "frequency_hz", 7).value();
  set_parameter(settings, index, 300);
  EXPECT_EQ(std::get<EqSettings>(settings).bands[7].frequency_hz, 300);
  EXPECT_FALSE(find_parameter(settings, "frequency_hz", 8));
  EXPECT_FLOAT_EQ(parameters_of(settings)[index].between(100, 400, 0.5f), 200);
}

class EveryEffect : public EachSimd {
 protected:
  const EffectFormat format{.simd = GetParam()};
  const std::vector<EffectSettings> all{
      EqSettings{{{EqShape::low_pass, 3000}, {EqShape::peak, 200, -6, 4}}},
      DelaySettings{.time = 20ms}, ReverbSettings{.decay = 200ms}};
};
THRONG_ON_EACH_SIMD(EveryEffect);

TEST_P(EveryEffect, MatchesTheWidestInstructionSetAtAnyBlockSize) {
  const Channels input{noise(0.5f, 6000, 1), {}, noise(0.5f, 6000, 2), {}, {},
                       noise(0.5f, 6000, 3)};
  for (const EffectSettings& settings : all) {
    const Channels expected = Rack(settings, {.channels = 6, .max_frames = 1024}).run(input);
    const Channels heard = Rack(settings, {48'000, 6, 96, GetParam()}).run(input);
    for (int i = 0; i < 6; ++i) EXPECT_LT(largest_difference(heard[i], expected[i]), 1e-5);
  }
}

TEST_P(EveryEffect, EndsItsTailExactlyAndBeforeItIsDenormal) {
  for (const EffectSettings& settings : all) {
    Rack rack(settings, {.max_frames = 64, .simd = GetParam()});
    EXPECT_FALSE(rack->ringing());
    rack.left(noise(0.5f, 256));
    EXPECT_TRUE(rack->ringing());

    Samples last;
    for (int i = 0; i < 1500 && rack->ringing(); ++i) last = rack.left(Samples(64));
    EXPECT_FALSE(rack->ringing());
    EXPECT_LT(peak(last), 1e-6);
    std::feclearexcept(FE_UNDERFLOW);
    EXPECT_EQ(peak(rack.left(Samples(4096))), 0);
    EXPECT_FALSE(std::fetestexcept(FE_UNDERFLOW));
  }
}

TEST_P(EveryEffect, IsAsNewAfterAResetOrNaN) {
  const Samples input = noise(0.5f, 4096);
  for (const EffectSettings& settings : all) {
    const Samples expected = Rack(settings, format).left(input);
    Rack rack(settings, format);
    rack.left(noise(1, 4096, 2));
    rack->reset();
    EXPECT_FALSE(rack->ringing());
    EXPECT_EQ(rack.left(input), expected);

    for (const float poison : {kNan, kInfinity}) {
      rack.left(Samples(32, poison));
      EXPECT_EQ(rack.left(input), expected);
    }
  }
}

TEST_P(EveryEffect, TakesAParameterAtOnceWhileAtRest) {
  const Samples input = noise(0.5f, 4096);
  for (EffectSettings settings : all) {
    Rack rack(settings, format);
    rack.left(input);
    for (int i = 0; i < std::ssize(rack->parameters()); ++i) {
      const float value = get_parameter(settings, i) * 0.8f;
      rack->set_parameter(i, value);
      rack->set_parameter(i, kNan);
      set_parameter(settings, i, value);
    }
    rack.left(Samples(32));
    rack->reset();
    EXPECT_EQ(rack.left(input), Rack(settings, format).left(input));
  }
}

// No click: on a 100 Hz sine of amplitude 0.5, no step over 0.02. Louder output may step more.
TEST_P(EveryEffect, NeverClicksWhenAParameterJumps) {
  for (const EffectSettings& settings : all) {
    for (int i = 0; i < std::ssize(parameters_of(settings)); ++i) {
      const EffectParameter& parameter = parameters_of(settings)[i];
      Rack rack(settings, format);
      Samples heard;
      // At odd phases, and twice before the last change has arrived.
      for (const auto [share, frames] :
           {std::pair{-1.0f, 2016}, {1, 3104}, {0, 416}, {0.02f, 544}, {0.4f, 4096}}) {
        if (share >= 0)
          rack->set_parameter(i, parameter.between(parameter.min, parameter.max, share));
        const double phase = 2 * std::numbers::pi * static_cast<double>(heard.size()) / 480;
        const Samples part = rack.left(sine(100, 0.5, frames, 48'000, phase));
        heard.insert(heard.end(), part.begin(), part.end());
      }
      EXPECT_LT(largest_step(heard), 0.02 * std::max(1.0, peak(heard))) << parameter.key;
    }
  }
}

TEST_P(EveryEffect, StaysBoundedUnderWildParameters) {
  for (const int rate : {8000, 192'000}) {
    for (const EffectSettings& settings : all) {
      Rack rack(settings, {rate, 8, 64, GetParam()});
      const auto parameters = rack->parameters();
      const Samples draws = noise(0.7f, 400);
      for (std::size_t i = 0; i < draws.size(); ++i) {
        const EffectParameter& parameter = parameters[i % parameters.size()];
        rack->set_parameter(static_cast<int>(i % parameters.size()),
                            std::lerp(parameter.min, parameter.max, 0.5f + draws[i]));
        ASSERT_LT(rms(rack.left(noise(0.5f, 64, static_cast<std::uint32_t>(i + 1)))), 50);
      }
    }
  }
}

/// The analogue prototype, at the frequency that the bilinear transform maps `hz` to.
double analytic_db(const EqBand& band, double hz, int rate) {
  const auto warped = [&](double f) { return std::tan(std::numbers::pi * f / rate); };
  const Complex s(0, warped(hz) / warped(band.frequency_hz));
  const double a = std::pow(10, band.gain_db / 40.0);
  const Complex middle = s / double{band.q};
  const Complex poles = s * s + middle + 1.0;
  const Complex low = s * s + std::sqrt(a) * middle + a;
  const Complex high = a * s * s + std::sqrt(a) * middle + 1.0;
  const std::array responses{(s * s + middle * a + 1.0) / (s * s + middle / a + 1.0),
                             a * low / high,
                             a * high / low,
                             1.0 / poles,
                             s * s / poles,
                             (s * s + 1.0) / poles};
  return to_db(std::abs(responses[static_cast<std::size_t>(band.shape)]));
}

double measured_db(const Samples& response, double hz, int rate) {
  const Complex step = std::polar(1.0, -2 * std::numbers::pi * hz / rate);
  Complex sum = 0;
  for (auto i = response.size(); i-- > 0;) sum = sum * step + double{response[i]};
  return to_db(std::abs(sum));
}

class Eq : public EachSimd {
 protected:
  /// Loud, so that little of it is under the level at which a tail ends.
  Samples impulse_response(Rack& rack) {
    Samples response;
    for (Samples input{1024}; response.empty() || rack->ringing(); input = Samples(1024)) {
      for (const float sample : rack.left(input)) response.push_back(sample / 1024);
    }
    return response;
  }

  void expect_response(Rack& rack, const std::vector<EqBand>& bands, int rate) {
    const Samples response = impulse_response(rack);
    for (const double ratio : {0.25, 0.9, 1.0, 1.05, 3.0}) {
      const double hz = std::min(ratio * bands[0].frequency_hz, 0.48 * rate);
      double expected = 0;
      for (const EqBand& band : bands) expected += analytic_db(band, hz, rate);
      const double measured = measured_db(response, hz, rate);
      EXPECT_NEAR(std::max(measured, -60.0), std::max(expected, -60.0), 0.01)
          << hz << " Hz of " << rate;
    }
  }
};
THRONG_ON_EACH_SIMD(Eq);

TEST_P(Eq, MatchesItsAnalyticResponse) {
  for (std::size_t shape = 0; shape < kEqShapeNames.size(); ++shape) {
    SCOPED_TRACE(kEqShapeNames[shape]);
    const auto kind = static_cast<EqShape>(shape);
    for (const auto& [rate, band] : {std::pair{192'000, EqBand{kind, 10, -12}},
                                     {48'000, {kind, 300, 9, 30}},
                                     {48'000, {kind, 1000, -48, 0.1f}},
                                     {44'100, {kind, 19'000, 24, 2}},
                                     {8000, {kind, 3000, 6}}}) {
      Rack rack(EqSettings{{band}}, {.sample_rate = rate, .simd = GetParam()});
      expect_response(rack, {band}, rate);
    }
  }
}

TEST_P(Eq, CascadesEightBandsAndArrivesWhereItIsSent) {
  std::vector<EqBand> bands(8, {EqShape::peak, 700, 2});
  Rack rack(EqSettings{bands}, {.simd = GetParam()});
  rack.left(noise(0.5f, 256));
  bands[5] = {EqShape::peak, 900, -9, 3};
  rack.set("frequency_hz", 900, 5);
  rack.set("gain_db", -9, 5);
  rack.set("q", 3, 5);
  const Samples heard = rack.left(sine(800, 0.1, 4096));
  EXPECT_NEAR(to_db(fit_tone(std::span(heard).last(2048), 800).amplitude / 0.1),
              7 * analytic_db(bands[0], 800, 48'000) + analytic_db(bands[5], 800, 48'000), 0.01);
}

TEST_P(Eq, ClampsAFrequencyBeyondNyquistAndNaN) {
  for (const auto [given, used] :
       {std::pair{15'000.0f, 3600.0f}, {kInfinity, 3600}, {kNan, 1000}, {-5, 10}}) {
    Rack rack(EqSettings{{{EqShape::low_pass, given, kNan, kNan}}},
              {.sample_rate = 8000, .simd = GetParam()});
    expect_response(rack, {{EqShape::low_pass, used}}, 8000);
  }
}

class Delay : public EachSimd {};
THRONG_ON_EACH_SIMD(Delay);

TEST_P(Delay, EchoesOnTheExactFrameInEachChannelAlone) {
  Rack rack(DelaySettings{.time = 10ms, .feedback = 0.5f, .damping = 0, .wet = 0.25f, .dry = 0.75f},
            {44'100, 8, 256, GetParam()});
  Samples expected(2048);
  expected[0] = 0.75f;
  for (int echo = 1; echo <= 4; ++echo) expected[441 * echo] = std::ldexp(0.5f, -echo);
  const Channels heard = rack.run({Samples(2048), {}, {}, {}, {}, {}, {}, impulse(1)});
  for (int i = 0; i < 8; ++i) EXPECT_EQ(heard[i], i == 7 ? expected : Samples(2048)) << i;
}

TEST_P(Delay, DullsEachEchoAlikeAtEveryRate) {
  for (const int rate : {22'050, 48'000, 192'000}) {
    Rack rack(DelaySettings{.time = 20ms, .feedback = 0.5f, .damping = 1, .wet = 1, .dry = 0},
              {.sample_rate = rate, .simd = GetParam()});
    const Samples heard = rack.left(impulse(rate / 10));
    const Samples third(heard.begin() + rate / 20, heard.begin() + 7 * rate / 100);
    EXPECT_NEAR(measured_db(third, 0, rate), 2 * to_db(0.5), 0.01);
    EXPECT_NEAR(measured_db(third, 3200, rate), 2 * (to_db(0.5) - 3), 0.6);
  }
}

TEST_P(Delay, RingsThroughTheSilenceBeforeItsLongestEcho) {
  Rack rack(DelaySettings{.time = 4s, .wet = 1}, {.sample_rate = 8000, .simd = GetParam()});
  rack.left(impulse(32'000));
  EXPECT_TRUE(rack->ringing());
  EXPECT_EQ(rack.left(Samples(32))[0], 1);
}

TEST_P(Delay, MovesToANewTimeAndFindsNothingFromBeforeAReset) {
  Rack rack(DelaySettings{.time = 10ms, .feedback = 0, .wet = 1, .dry = 0}, {.simd = GetParam()});
  rack.left(noise(1, 9600));
  rack->reset();
  rack.left(impulse(320));
  rack.set("time_ms", 50);
  rack.left(Samples(32));
  rack.set("time_ms", 100);

  // Two crossfades of 1440 frames follow each other from frame 320.
  Samples expected(9600);
  expected[480 - 352] = 1 - 160.0f / 1440;
  expected[2400 - 352] = 1 - 640.0f / 1440;
  expected[4800 - 352] = 1;
  EXPECT_LT(largest_difference(rack.left(Samples(9600)), expected), 1e-6);
}

}  // namespace
}  // namespace throng::test
