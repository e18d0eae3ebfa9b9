// What leaves `master`, for each number of speakers.

#include <cmath>

#include "tests/mix/desk.hpp"

namespace throng::test {
namespace {

class Speakers : public testing::TestWithParam<int> {
 protected:
  static Samples render(Mixer& mixer, int frames, int block = 1000) {
    const int channels = mixer.config().channels;
    Samples samples(frames * channels, NAN);
    for (int at = 0; at < frames; at += block) {
      mixer.render(
          std::span(samples).subspan(at * channels, std::min(block, frames - at) * channels));
    }
    return samples;
  }
  static Samples speaker(const Samples& samples, int index) {
    Samples one;
    for (std::size_t i = index; i < samples.size(); i += GetParam()) one.push_back(samples[i]);
    return one;
  }
  /// One sound in each of eight directions.
  static void surround_with(Mixer& mixer, const Clip& clip, Bus bus) {
    const Sound sound = mixer.add_sound(clip, {.bus = bus, .stack_db = std::nullopt, .loop = true});
    for (int i = 0; i < 8; ++i) {
      const float angle = 0.785f * static_cast<float>(i);
      mixer.play(sound, {.position = Vec3{std::sin(angle), 0, std::cos(angle)}});
    }
  }
};

INSTANTIATE_TEST_SUITE_P(All, Speakers, testing::Values(1, 2, 6, 8),
                         testing::PrintToStringParamName());

TEST_P(Speakers, AQuietMixIsOnlyDelayedByTheLimiter) {
  Rig limited({.channels = GetParam()}, false);
  Rig plain({.channels = GetParam()});
  for (Rig* const rig : {&limited, &plain}) surround_with(*rig, decaying(0.1f), Bus::ui);
  render(limited, limited.latency_frames());
  const Samples expected = render(plain, 5000);
  EXPECT_GT(peak(expected), 0.1);
  EXPECT_EQ(largest_difference(render(limited, 5000), expected), 0);
}

TEST_P(Speakers, ALoudMixIsHeldAtTheCeilingAndKeepsItsBalance) {
  Rig limited({.channels = GetParam()}, false);
  Rig plain({.channels = GetParam()});
  for (Rig* const rig : {&limited, &plain}) surround_with(*rig, mono(sine(200, 4, kRate)), Bus::ui);
  EXPECT_NEAR(to_db(peak(render(limited, 24'000))), -1.001, 0.002);
  const Samples heard = render(limited, 4800);
  const Samples unlimited = render(plain, 4800);
  for (int index = 0; index < GetParam(); ++index) {
    const ToneFit fit = fit_tone(speaker(heard, index), 200);
    EXPECT_NEAR(fit.amplitude / peak(heard), peak(speaker(unlimited, index)) / peak(unlimited),
                0.01);
    EXPECT_TRUE(fit.amplitude == 0 || fit.sinad_db > 40) << fit.sinad_db;
  }
}

TEST_P(Speakers, TheMonoSwitchBringsEveryDirectionToBothEars) {
  for (const Vec3 position : {Vec3{-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}}) {
    Rig rig({.channels = GetParam()});
    rig.set_mono(true);
    rig.play(rig.add_sound(hum()), {.position = position});
    const Samples heard = render(rig, 4800);
    const Samples left = speaker(heard, 0);
    // From half the amplitude at the side to half the power ahead. A single speaker has it all.
    EXPECT_GT(peak(left), GetParam() == 1 ? 0.499 : 0.249);
    EXPECT_LT(peak(left), GetParam() == 1 ? 0.501 : 0.36);
    for (int index = 1; index < GetParam(); ++index) {
      EXPECT_EQ(largest_difference(speaker(heard, index), index == 1 ? left : Samples(4800)), 0);
    }
  }
}

TEST_P(Speakers, TheMonoSwitchDoesNotClick) {
  Rig rig({.channels = GetParam()});
  rig.play(rig.add_sound(hum()), {.position = Vec3{-1, 0, 0}});
  Samples heard;
  for (int round = 0; round < 16; ++round) {
    const Samples part = render(rig, 1100);
    heard.insert(heard.end(), part.begin(), part.end());
    rig.set_mono(!rig.is_mono());
  }
  for (int index = 0; index < GetParam(); ++index) {
    EXPECT_LT(largest_step(speaker(heard, index)), kNoClick) << index;
  }
}

TEST_P(Speakers, TheMonoSwitchComesBeforeTheLimiter) {
  Rig rig({.channels = GetParam()}, false);
  rig.set_mono(true);
  surround_with(rig, hum(), Bus::ui);
  EXPECT_NEAR(to_db(peak(render(rig, 4800))), -1.001, 0.002);
}

TEST_P(Speakers, TheMeterShowsEachChannel) {
  Rig rig({.channels = GetParam()});
  surround_with(rig, flat(0.05f), Bus::ui);
  const Samples heard = render(rig, 2 * kRate);
  for (int index = 0; index < GetParam(); ++index) {
    EXPECT_NEAR(rig.meter(Bus::master).rms[index], speaker(heard, index).back(), 1e-3);
  }
}

TEST_P(Speakers, AWholeMixGivesTheSameBytesForAnyRenderSize) {
  const auto mix = [](int block) {
    Desk desk({.channels = GetParam()}, false);
    const Bus hall = desk.bus({.effects = {{ReverbSettings{.dry = 0}}}});
    desk.edit(Bus::sfx, [&](BusSettings& settings) {
      settings.effects = {{EqSettings{{{EqShape::low_pass}}}}, {DelaySettings{.time = 20ms}}};
      settings.side_chain = Bus::dialogue;
      settings.sends = {{hall}};
      settings.ducks = {{Bus::dialogue}};
    });
    const Snapshot slow = *desk.add_snapshot(
        {.buses = {{Bus::sfx, -6, 0.5}},
         .parameters = {{*desk.find_parameter(Bus::sfx, "eq", "frequency_hz"), 300}}});
    surround_with(desk, decaying(1), Bus::sfx);
    const Sound word = desk.add_sound(flat(0.9f, 3000), {.bus = Bus::dialogue});
    desk.set_tick_hook([&](std::int64_t frame) {
      if (frame == 5 * kTick) desk.play(word);
      if (frame == 9 * kTick) desk.start(slow);
      if (frame == 30 * kTick) desk.set_mono(true);
      if (frame == 40 * kTick) desk.stop(slow);
      if (frame == 60 * kTick) desk.clear(Bus::sfx);
    });
    return render(desk, 80 * kTick, block);
  };
  const Samples expected = mix(kTick);
  EXPECT_GT(peak(expected), 0.5);
  for (const int block : {1, 100, 4097})
    EXPECT_EQ(largest_difference(mix(block), expected), 0) << block;
}

}  // namespace
}  // namespace throng::test
