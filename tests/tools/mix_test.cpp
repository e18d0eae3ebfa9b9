#include "tests/tools/command.hpp"

#include <cmath>

namespace throng::test {
namespace {

/// `flat` loops, so the left channel shows the gain of its way to `master`. `voice` is 0.1 s on
/// `dialogue`, in the right channel alone.
class Mix : public Command {
 protected:
  void hear(const std::string& scene, double seconds = 1) {
    write_clip("right.wav", interleave(Samples(4800, 0.0f), Samples(4800, 0.25f)), 48'000, 2);
    heard = render("seconds = " + std::to_string(seconds) + R"(
      sound.flat.loop = true
      sound.tone.loop = true
      sound.voice = { file = "right.wav", bus = "dialogue" }
      )" + scene);
    left = channel(heard, 0);
  }
  double gain(double seconds) const { return from(seconds).front() / 0.25; }
  double db(double seconds) const { return to_db(gain(seconds)); }
  /// 50 ms.
  std::span<const float> from(double seconds) const {
    return std::span(left).subspan(static_cast<std::size_t>(seconds * 48'000), 2400);
  }
  double tone_db(double seconds, double hz = 1000) const {
    return to_db(fit_tone(from(seconds), hz).amplitude / 0.25);
  }

  Samples heard;
  Samples left;
};

TEST_F(Mix, ABusDucksWhileAnotherSounds) {
  hear(
      R"(bus.sfx.duck = { by = "dialogue", db = -12, attack_ms = 20, release_ms = 200, hold_ms = 100 }
    cue = [{ play = "flat" }, { at = 0.2, play = "voice" }])");
  EXPECT_NEAR(db(0.15), 0, 0.01);
  EXPECT_NEAR(db(0.25), -12, 0.01);
  EXPECT_NEAR(db(0.38), -12, 0.01);
  EXPECT_NEAR(db(0.5), to_db(std::sqrt((std::pow(10, -1.2) + 1) / 2)), 0.5) << "half way, in power";
  EXPECT_NEAR(db(0.65), 0, 0.01);
}

TEST_F(Mix, TheDeepestOfSeveralDucksApplies) {
  hear(R"(sound.beep = { file = "right.wav", bus = "ui" }
    bus.sfx.duck = [{ by = "dialogue", db = -12 }, { by = "ui", db = -3 }, { by = "music", threshold_db = 0 }]
    cue = [{ play = "flat" }, { at = 0.1, play = "beep" }, { at = 0.2, play = "voice" }])");
  EXPECT_NEAR(db(0.19), -3, 0.01);
  EXPECT_NEAR(db(0.3), -12, 0.01);
}

TEST_F(Mix, ACompressorListensToItsSideChain) {
  hear(
      R"(bus.sfx.compressor = { side_chain = "dialogue", threshold_db = -24, ratio = 2, knee_db = 0, attack_ms = 1 }
    cue = [{ play = "flat" }, { at = 0.2, play = "voice" },
           { at = 0.5, set = "sfx", compressor.ratio = 4 }, { at = 0.6, play = "voice" }])");
  const double over = to_db(0.25) + 24;
  EXPECT_NEAR(db(0.15), 0, 0.01);
  EXPECT_NEAR(db(0.29), -over / 2, 0.1);
  EXPECT_NEAR(db(0.69), -over * 3 / 4, 0.1);
}

TEST_F(Mix, SendsAddACopy) {
  hear(R"(sound.flat.sends = { a = -20 }
    bus = { a = {}, b = {}, sfx = { sends = { b = -40 } } }
    cue = [{ play = "flat", as = "v", send_db = -20 }, { at = 0.2, set = "v", send_db = 0 },
           { at = 0.4, set = "sfx", sends.b = 0, fade = 0.1 }, { at = 0.6, set = "sfx", level = 0 }])");
  EXPECT_NEAR(gain(0.1), 1.02, 1e-3);
  EXPECT_NEAR(gain(0.3), 1.11, 1e-3);
  EXPECT_NEAR(gain(0.55), 2.1, 1e-3);
  EXPECT_EQ(gain(0.7), 0);
}

TEST_F(Mix, SnapshotsFadeAndStackOverThePlayersLevel) {
  hear(R"(snapshot.cutscene = { fade_in = 0.1, fade_out = 0.1, bus.sfx.volume_db = -12 }
    snapshot.menu.bus.master.volume_db = -6
    cue = [{ play = "flat" }, { set = "sfx", level = 0.1 }, { at = 0.1, snapshot = "cutscene" },
           { at = 0.3, snapshot = "menu", fade = 0 }, { at = 0.4, stop = "cutscene" },
           { at = 0.6, set = "menu", amount = 0.5 }, { at = 0.7, stop = "menu", fade = 0.05 }])");
  EXPECT_NEAR(db(0.15), -26, 2);
  for (const auto& [seconds, lowered] :
       {std::pair{0.05, 0}, {0.25, 12}, {0.35, 18}, {0.55, 6}, {0.65, 3}, {0.8, 0}}) {
    EXPECT_NEAR(db(seconds), -20 - lowered, 0.01) << seconds;
  }
}

TEST_F(Mix, ABusHasAPitchAndASnapshotMultipliesIt) {
  hear(R"(bus.sfx.pitch = 2
    snapshot.slow.bus.master.pitch = 0.5
    cue = [{ play = "tone", pan = -1 }, { at = 0.2, set = "sfx", pitch = 3, fade = 0.05 },
           { at = 0.4, snapshot = "slow" }])");
  EXPECT_NEAR(tone_db(0.1, 2000), 0, 0.05);
  EXPECT_NEAR(tone_db(0.3, 3000), 0, 0.05);
  EXPECT_NEAR(tone_db(0.8, 1500), 0, 0.05);
}

TEST_F(Mix, CuesAndSnapshotsChangeTheBandsOfAnEq) {
  hear(R"(bus.sfx.effects = [{ type = "eq", name = "tint", bands = [
        { shape = "low_pass", frequency_hz = 1000 }, { frequency_hz = 1000, gain_db = -6, q = 2 }] }]
    snapshot.open = { fade_in = 0, bus.sfx.effects.tint.bands = [{ frequency_hz = 20000 }] }
    cue = [{ play = "tone", pan = -1 }, { at = 0.2, set = "sfx", effects.tint.bands = [{}, { gain_db = 2 }] },
           { at = 0.45, snapshot = "open" }, { at = 0.7, set = "sfx", effects.tint.bypass = true }])");
  EXPECT_NEAR(tone_db(0.1), -9.01, 0.1);
  EXPECT_NEAR(tone_db(0.38), -1.01, 0.1);
  EXPECT_NEAR(tone_db(0.63), 2, 0.1);
  EXPECT_NEAR(tone_db(0.9), 0, 0.01);
}

TEST_F(Mix, ADelayEchoesUntilItsBusIsCleared) {
  hear(R"(sound.hit.file = "flat.wav"
    bus.sfx.effects = { type = "delay", time_ms = 200, feedback = 0.5, damping = 0, wet = 0.8, dry = 0 }
    cue = [{ play = "hit" }, { at = 0.55, clear = "sfx" }])");
  EXPECT_EQ(gain(0.05), 0);
  EXPECT_NEAR(gain(0.25), 0.8, 0.01);
  EXPECT_NEAR(gain(0.45), 0.4, 0.01);
  EXPECT_EQ(gain(0.65), 0);
}

TEST_F(Mix, AReverbDecaysInItsTime) {
  write_clip("burst.wav", noise(0.25f, 2400));
  hear(R"(sound.burst = { file = "burst.wav", sends.hall = 0 }
    bus.hall.effects = [{ type = "reverb", decay = 1.2, damping = 0, dry = 0 }]
    cue = [{ play = "burst" }])");
  EXPECT_NEAR(to_db(rms(from(0.9)) / rms(from(0.3))), -30, 3);
}

TEST_F(Mix, TheMonoSwitchPutsEverythingInBothEars) {
  hear(
      R"(cue = [{ play = "flat", pan = 1 }, { at = 0.2, mono = true }, { at = 0.4, mono = false }])");
  EXPECT_NEAR(gain(0.1), 0, 1e-5);
  EXPECT_GT(gain(0.3), 0.49);
  EXPECT_EQ(heard[2 * 14'400], heard[2 * 14'400 + 1]);
  EXPECT_NEAR(gain(0.5), 0, 1e-5);
}

TEST_F(Mix, TheManualsFlybyIsTheSameForAnyBlockSize) {
  write_clip("audio/engine.wav", noise(0.25f, 4410), 44'100);
  write_clip("audio/radio.wav", sine(440, 0.25, 24'000));
  for (const char* file : {"world.toml", "flyby.toml"}) {
    folder.write(file, read_file(kSourceDir / "tests/tools" / file));
  }
  const auto render_flyby = [&](const std::string& block) {
    const Exit exit = throng("render flyby.toml -o out.wav --report out.json --block " + block);
    EXPECT_EQ(exit.status, 0) << exit.err;
    return read_file("out.wav") + read_file("out.json");
  };
  const std::string expected = render_flyby("1024");
  EXPECT_GT(peak(read_audio("out.wav")->samples), 0.1);
  for (const char* block : {"1", "257", "1000000"})
    EXPECT_TRUE(render_flyby(block) == expected) << block;
}

}  // namespace
}  // namespace throng::test
