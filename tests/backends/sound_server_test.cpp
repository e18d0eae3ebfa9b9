#include "tests/support/sound_server.hpp"

#include <gtest/gtest.h>
#include <throng/device_output.hpp>
#include <throng/system_backend.hpp>

#include <algorithm>

#include "tests/backends/playback.hpp"
#include "tests/support/eventually.hpp"

namespace throng::test {
namespace {

using Kind = SoundServer::Kind;
using testing::internal::CaptureStderr;
using testing::internal::GetCapturedStderr;

constexpr std::size_t kFrames = 24'000;

/// Waits until `samples` samples have been heard.
Samples listen(const SoundServer& server, std::size_t samples) {
  Samples heard;
  EXPECT_TRUE(eventually([&] { return (heard = server.heard()).size() >= samples; }));
  return heard;
}

/// The first thing that a game does: no `open`, and a sound that is loud from its first frame.
Samples hear_first_play(const SoundServer& server, std::span<const float> sound,
                        std::size_t samples, DeviceFormat expected_format) {
  Mixer mixer;
  DeviceOutput speakers{mixer};
  mixer.play(add_stereo(mixer, sound));
  Samples heard = listen(server, samples);
  EXPECT_EQ(speakers.status().state, DeviceState::playing) << speakers.status().reason;
  EXPECT_EQ(speakers.status().format, expected_format);
  return heard;
}

Samples offline_render(std::span<const float> sound) {
  Mixer mixer;
  mixer.play(add_stereo(mixer, sound));
  return without_silent_frames(render_offline(mixer, 2 * kFrames));
}

/// Plays a surround mix on a device that should open with `channels`.
Samples hear_surround(const SoundServer& server, const Samples& mix, int mixer_channels,
                      int channels) {
  Mixer mixer({.channels = mixer_channels});
  inject(mixer, mix);
  DeviceOutput speakers{mixer};
  speakers.open();
  Samples heard = listen(server, mix.size() / mixer_channels * channels);
  EXPECT_EQ(speakers.status().format, (DeviceFormat{48'000, channels})) << speakers.status().reason;
  return heard;
}

void expect_loss_is_survived(SoundServer& server, int channels = 2) {
  Mixer mixer({.channels = channels});
  DeviceOutput speakers{mixer};
  const Voice loop = mixer.play(add_stereo(mixer, stereo_noise(1000), true));
  const Voice ten_minutes_off =
      mixer.play(add_stereo(mixer, stereo_noise(10)), {.at_frame = 600 * 48'000});
  listen(server, 1000);

  server.kill();
  ASSERT_TRUE(eventually([&] { return speakers.status().state == DeviceState::no_device; }));
  EXPECT_EQ(speakers.status().reason, "the sound device was lost");
  const Voice shot = mixer.play(add_stereo(mixer, stereo_noise(1000)));
  EXPECT_TRUE(eventually([&] { return !mixer.is_playing(shot); }));
  EXPECT_TRUE(mixer.is_playing(loop));
  EXPECT_TRUE(mixer.is_playing(ten_minutes_off));
}

class PulseAudio : public testing::Test {
  void SetUp() override {
    if (!SoundServer::is_installed(Kind::pulse)) GTEST_SKIP() << "PulseAudio is not installed";
  }
};

class Jack : public testing::Test {
  void SetUp() override {
    if (!SoundServer::is_installed(Kind::jack)) GTEST_SKIP() << "JACK is not installed";
  }
};

TEST_F(PulseAudio, TheRecordingEqualsTheOfflineRender) {
  const SoundServer server(Kind::pulse);
  const Samples sound = stereo_noise(kFrames);
  const Samples expected = offline_render(sound);
  ASSERT_GE(expected.size(), sound.size());
  EXPECT_EQ(largest_difference(hear_first_play(server, sound, expected.size(), {}), expected), 0);
}

TEST_F(PulseAudio, ADeviceIsChosenByNameAndOneThatIsGoneGivesWayToTheDefault) {
  SoundServer server(Kind::pulse);
  const Samples sound = stereo_noise(kFrames);
  std::size_t played = 0;
  const auto expect_heard_through = [&](const std::string& chosen) {
    Mixer mixer;
    DeviceOutput speakers{mixer, make_system_backend({.device = chosen})};
    mixer.play(add_stereo(mixer, sound));
    played += sound.size();
    EXPECT_EQ(listen(server, played).size(), played) << chosen;
  };
  const std::string recorded = list_sound_devices().at(0);
  expect_heard_through("Unplugged headset");
  server.add_decoy();
  EXPECT_EQ(std::ranges::count(list_sound_devices(), "Decoy"), 1);
  expect_heard_through(recorded);
}

TEST_F(PulseAudio, AMonoDeviceGetsBothSides) {
  const SoundServer server(Kind::pulse, {48'000, 1});
  const Samples sound = stereo_noise(kFrames);
  const Samples stereo = offline_render(sound);
  Samples mean(stereo.size() / 2);
  for (std::size_t i = 0; i < mean.size(); ++i) mean[i] = (stereo[2 * i] + stereo[2 * i + 1]) / 2;
  mean = without_silent_frames(mean, 1);
  EXPECT_EQ(largest_difference(hear_first_play(server, sound, mean.size(), {48'000, 1}), mean), 0);
}

TEST_F(PulseAudio, EachChannelOfSurroundReachesItsOwnSpeaker) {
  for (const int channels : {6, 8}) {
    const SoundServer server(Kind::pulse, {48'000, channels});
    const Samples mix = noise(0.4f, kFrames * channels);
    EXPECT_EQ(largest_difference(hear_surround(server, mix, channels, channels), mix), 0)
        << channels;
  }
}

TEST_F(PulseAudio, AStereoDeviceGetsTheCentreAndTheSurrounds) {
  const SoundServer server(Kind::pulse);
  const Samples speech = sine(440, 0.3, kFrames, 48'000, 1);
  const Samples behind = noise(0.3f, kFrames);
  Samples mix(6 * kFrames);
  Samples expected;
  for (std::size_t i = 0; i < kFrames; ++i) {
    mix[6 * i + 2] = speech[i];
    mix[6 * i + 5] = behind[i];
    expected.insert(expected.end(), {0.7071068f * speech[i], 0.7071068f * speech[i] + behind[i]});
  }
  EXPECT_LT(largest_difference(hear_surround(server, mix, 6, 2), expected), 1e-6);
}

TEST_F(PulseAudio, ItsDeathIsSurvivedInSurround) {
  SoundServer server(Kind::pulse, {48'000, 6});
  expect_loss_is_survived(server, 6);
}

TEST_F(PulseAudio, SeveralMixersOpenAtOnce) {
  const SoundServer server(Kind::pulse);
  struct Game {
    Mixer mixer;
    DeviceOutput speakers{mixer, make_system_backend({.buffer_frames = 1024})};
  };
  std::array<Game, 4> games;
  for (Game& game : games) game.speakers.open();
  for (Game& game : games) {
    EXPECT_TRUE(game.speakers.open_and_wait());
    EXPECT_TRUE(eventually([&] { return game.mixer.now() > 0; }));
  }
}

TEST_F(PulseAudio, ItsDeathIsSurvivedInSilence) {
  SoundServer server(Kind::pulse);
  CaptureStderr();
  expect_loss_is_survived(server);
  EXPECT_EQ(GetCapturedStderr(), "");
}

TEST_F(Jack, TheRecordingEqualsTheOfflineRender) {
  const SoundServer server(Kind::jack);
  const Samples sound = stereo_noise(kFrames);
  Samples heard = hear_first_play(server, sound, sound.size(), {});
  // The recorder rounds to 32-bit integers.
  EXPECT_LT(largest_difference(heard, offline_render(sound)), 1e-7);
}

TEST_F(Jack, SurroundIsInTheOrderOfAnAlsaCard) {
  const SoundServer server(Kind::jack, {48'000, 6});
  const Samples mix = noise(0.4f, 6 * kFrames);
  Samples expected;
  for (std::size_t frame = 0; frame < kFrames; ++frame) {
    for (const int channel : {0, 1, 4, 5, 2, 3}) expected.push_back(mix[6 * frame + channel]);
  }
  EXPECT_LT(largest_difference(hear_surround(server, mix, 6, 6), expected), 1e-7);
}

TEST_F(Jack, AnotherRateKeepsPitchAndLevel) {
  const SoundServer server(Kind::jack, {44'100, 2});
  const Samples sound = interleave(sine(1000, 0.5, kFrames), sine(9000, 0.25, kFrames, 48'000, 1));
  CaptureStderr();
  const Samples heard = hear_first_play(server, sound, 2 * 22'050, {44'100, 2});
  EXPECT_EQ(GetCapturedStderr(), "");
  ASSERT_GE(heard.size(), 2 * 22'050);

  const auto steady = std::span(heard).subspan(2 * 1000, 2 * 20'000);
  const ToneFit left = fit_tone(channel(steady, 0), 1000, 44'100);
  const ToneFit right = fit_tone(channel(steady, 1), 9000, 44'100);
  EXPECT_NEAR(left.amplitude, 0.5, 1e-3);
  EXPECT_NEAR(right.amplitude, 0.25, 1e-3);
  EXPECT_GT(std::min(left.sinad_db, right.sinad_db), 90);
}

TEST_F(Jack, ItsDeathIsSurvived) {
  SoundServer server(Kind::jack);
  expect_loss_is_survived(server);
}

TEST(NoDevice, VoicesEndOnTimeAndNothingIsPrinted) {
  const SoundServer nothing(Kind::none);
  CaptureStderr();
  {
    throng::Mixer mixer;
    throng::DeviceOutput speakers{mixer};

    const auto start = std::chrono::steady_clock::now();
    mixer.play(add_stereo(mixer, stereo_noise(9600)));
    Notice notice;
    EXPECT_TRUE(eventually([&] { return (notice = mixer.poll().value_or(Notice{})).voice; }));
    EXPECT_EQ(notice.outcome, Outcome::finished);
    EXPECT_EQ(notice.frame, 9600);
    // Its length less one block: a lower bound, which no load on the machine can break.
    EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(194));
    const auto opened = speakers.open_and_wait();
    EXPECT_FALSE(opened);
    EXPECT_NE(opened.error().message.find("ALSA: no device"), std::string::npos);
  }
  EXPECT_EQ(GetCapturedStderr(), "");
}

}  // namespace
}  // namespace throng::test
