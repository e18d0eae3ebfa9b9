#include "tests/tools/command.hpp"
#include "tools/motion.hpp"

#include <cmath>
#include <numbers>
#include <random>

namespace throng::test {
namespace {

constexpr double kHalfPower = std::numbers::sqrt2 / 2;
/// A voice glides for 1/60 s to where it will be at the end of the tick.
constexpr double kTrailSeconds = 1.0 / 60 - 256.0 / 48'000;

/// Its sounds loop, so `flat` shows each speaker's gain, and `tone` a filter's or a pitch.
class Space : public Command {
 protected:
  void hear(const std::string& scene, double seconds = 0.1) {
    heard = render("seconds = " + std::to_string(seconds) +
                   "\nsound.flat.loop = true\nsound.tone.loop = true\n" + scene);
    channels = static_cast<std::size_t>(read_audio("out.wav")->channels);
  }
  double gain(std::size_t speaker, double seconds = 0.08) const {
    return heard.at(channels * static_cast<std::size_t>(seconds * 48'000) + speaker) / 0.25;
  }
  /// Of all speakers together.
  double power_gain(double seconds = 0.08) const {
    double power = 0;
    for (std::size_t i = 0; i < channels; ++i) power += std::pow(gain(i, seconds), 2);
    return std::sqrt(power);
  }
  /// In 50 ms of the right speaker.
  ToneFit tone(double hz, double from = 0.05) const {
    const Samples right = channel(heard, 1);
    return fit_tone(std::span(right).subspan(static_cast<std::size_t>(from * 48'000), 2400), hz);
  }
  double tone_db(double from = 0.05) const { return to_db(tone(1000, from).amplitude / 0.25); }
  static bool reports(const std::string& text) { return contains(read_file("out.json"), text); }

  Samples heard;
  std::size_t channels = 2;
};

std::string play_at(const std::string& position, const std::string& sound = "flat") {
  return "\n[[cue]]\nplay = '" + sound + "'\nas = 'v'\nposition = " + position + '\n';
}

TEST_F(Space, DistanceFollowsTheSoundsCurve) {
  const std::string curve = "sound.flat.falloff = [[5, 1], [15, 0.5], [25, 0.25]]";
  const struct {
    std::string keys;
    int distance;
    double gain;
  } cases[] = {
      {"", 4, 0.25},
      {"", 100, 0},
      {"sound.flat.min_distance = 2", 10, 0.2},
      {"sound.flat.max_distance = 1000", 200, 0.005},
      {"sound.flat.falloff = 'linear'\nsound.flat.max_distance = 11", 4, 0.7},
      {curve, 10, 0.75},
      {curve, 50, 0.25},
      {"mixer.units_per_metre = 32", 64, 0.5},
  };
  for (const auto& [keys, distance, expected] : cases) {
    hear(keys + play_at("[0, 0, -" + std::to_string(distance) + "]"));
    EXPECT_NEAR(gain(0), expected * kHalfPower, 1e-4) << keys;
    EXPECT_NEAR(gain(1), expected * kHalfPower, 1e-4) << keys;
  }
}

TEST_F(Space, ASoundIsOnItsSideOfTheListener) {
  for (const auto& [listener, side] : std::initializer_list<std::pair<std::string, std::size_t>>{
           {"", 1},
           {"listener.position = [8, 0, 0]", 0},
           {"listener.forward = [0, 0, 5]", 0},
           {"listener.up = [0, -1, 0]", 0},
           {"listener.forward = [0, -1, 0]", 1},
           {"listener.a.position = [50, 0, 0]\nlistener.b.position = [0, 0, 0]", 1}}) {
    hear(listener + play_at("[4, 0, 0]"));
    EXPECT_NEAR(power_gain(), 0.25, 1e-3) << listener;
    EXPECT_GT(gain(side), 0.24) << listener;
  }
}

TEST_F(Space, A2dSceneIsPannedAcrossTheScreen) {
  hear("mixer.units_per_metre = 100\nlistener = { position = [1000, 500], half_width = 400 }" +
           play_at("[600, 500]") + "[[cue]]\nat = 0.1\nset = 'v'\nposition = [1000, 700]",
       0.2);
  EXPECT_NEAR(gain(0), 0.25, 1e-3);
  EXPECT_NEAR(gain(1), 0, 1e-3);
  EXPECT_NEAR(gain(0, 0.15), 0.5 * kHalfPower, 1e-3);
  EXPECT_NEAR(gain(1, 0.15), 0.5 * kHalfPower, 1e-3);
}

TEST_F(Space, AMoveIsAStraightLineFromWhereverTheVoiceIs) {
  hear(R"(cue = [{ play = "flat", as = "v", position = [0, 0, -2] },
                 { at = 0.1, set = "v", position = [0, 0, -12], fade = 1 },
                 { at = 0.6, set = "v", position = [0, 0, -3], fade = 0.2 }])",
       1);
  for (const auto& [seconds, distance] :
       {std::pair{0.05, 2.0}, {0.3, 4}, {0.55, 6.5}, {0.7, 5}, {0.9, 3}}) {
    EXPECT_NEAR(1 / power_gain(seconds + kTrailSeconds), distance, 0.06) << seconds;
  }
}

TEST_F(Space, APassThroughTheListenerDoesNotFlipSides) {
  hear(play_at("[-5, 0, 0]") + "[[cue]]\nset = 'v'\nposition = [5, 0, 0]\nfade = 1", 1);
  EXPECT_GT(gain(0, 0.1), 10 * gain(1, 0.1));
  EXPECT_NEAR(gain(0, 0.5 + kTrailSeconds), kHalfPower, 0.03);
  EXPECT_NEAR(gain(1, 0.5 + kTrailSeconds), kHalfPower, 0.03);
  EXPECT_GT(gain(1, 0.9), 10 * gain(0, 0.9));
  EXPECT_LT(largest_step(std::span<const float>(channel(heard, 0)).subspan(1)), 1e-3);
}

TEST_F(Space, AnImpactIsWhereItsEmitterWasWhenItWasRemoved) {
  write_clip("long.wav", Samples(48'000, 0.25f), 48'000, 1);
  const std::string missile = "sound.hit.file = 'long.wav'\nemitter.m.position = [-50, 0, 0]\n";
  hear(missile + R"(cue = [{ play = "hit", emitter = "m" }, { remove = "m" }])");
  EXPECT_NEAR(gain(0), 0.02, 1e-3);
  hear(missile + R"(cue = [{ at = 0.05, set = "m", position = [2, 0, 0] },
                           { at = 0.05, play = "hit", emitter = "m" }, { at = 0.05, remove = "m" }])");
  EXPECT_NEAR(gain(1), 0.5, 0.02);
}

TEST_F(Space, EachPlayOfANameMovesFromItsOwnPlace) {
  hear(R"(cue = [{ play = "flat", as = "v" },
                 { at = 0.1, set = "v", position = [-4, 0, 0] },
                 { at = 0.2, play = "flat", as = "v", position = [5, 0, 0] }])",
       0.3);
  EXPECT_NEAR(gain(0), kHalfPower, 1e-3) << "with no position, it starts at the listener";
  EXPECT_NEAR(gain(0, 0.25), 0.25, 0.01);
  EXPECT_NEAR(gain(1, 0.25), 0.2, 0.01);
}

TEST_F(Space, DopplerShiftsByTheSpeedOfAMove) {
  const std::string approach = "sound.tone.falloff = [[0, 1]]\nmixer.speed_of_sound = 200" +
                               play_at("[0, 0, -50]", "tone") + "[[cue]]\nfade = 0.5\n";
  const std::string source = "set = 'v'\nposition = [0, 0, -40]";
  hear(approach + source, 0.3);
  EXPECT_GT(tone(1000, 0.2).sinad_db, 50) << "it is off unless asked for";
  hear("sound.tone.doppler = 1\n" + approach + source, 0.8);
  EXPECT_GT(tone(1000.0 * 200 / 180, 0.3).sinad_db, 40);
  EXPECT_GT(tone(1000, 0.74).sinad_db, 40) << "it has arrived";
  hear("sound.tone.doppler = 1\n" + approach + "set = 'listener'\nposition = [0, 0, -10]", 0.4);
  EXPECT_GT(tone(1000.0 * 220 / 200, 0.3).sinad_db, 40);
}

TEST_F(Space, AConeFollowsItsEmittersTurn) {
  hear(R"(sound.flat.cone = { inner_angle = 0, outer_angle = 360, outer_db = -20 }
    emitter.horn = { position = [0, 0, -1], direction = [0, 0, 1] }
    cue = [{ play = "flat", emitter = "horn" },
           { at = 0.1, set = "horn", direction = [0, 0, -1], fade = 0.8 }])",
       1);
  for (const auto& [seconds, db] : {std::pair{0.05, 0}, {0.3, -5}, {0.5, -10}, {0.95, -20}}) {
    EXPECT_NEAR(to_db(power_gain(seconds)), db, 0.3) << seconds;
  }
}

TEST_F(Space, FiltersAreThreeDecibelsDownAtTheirCutoffs) {
  const std::string play = "\n[[cue]]\nplay = 'tone'\nas = 'v'\npan = 1\n";
  const std::string level = "sound.tone.falloff = [[0, 1]]\n";
  for (const std::string& scene : {
           "sound.tone.lowpass_hz = 1000" + play,
           "sound.tone.highpass_hz = 1000" + play,
           play + "lowpass_hz = 1000",
           play + "highpass_hz = 1000",
           play + "[[cue]]\nset = 'v'\nlowpass_hz = 1000\nfade = 0.02",
           play + "[[cue]]\nset = 'v'\nhighpass_hz = 1000\nfade = 0.02",
           level + "sound.tone.far_lowpass_hz = 1000" + play_at("[100, 0, 0]", "tone"),
           level + "sound.tone.occlusion_db = 0\nsound.tone.occlusion_lowpass_hz = 1000" +
               play_at("[50, 0, 0]", "tone") + "occlusion = 1",
       }) {
    hear(scene, 0.2);
    EXPECT_NEAR(tone_db(0.15), -3.01, 0.1) << scene;
  }
}

TEST_F(Space, OcclusionFadesOnAnEmitterOrAVoice) {
  for (const std::string place :
       {"emitter = 'e' }, { set = 'e'", "position = [0, 0, -1] }, { set = 'v'"}) {
    hear(
        "sound.flat.occlusion_db = -20\nemitter.e.position = [0, 0, -1]\n"
        "cue = [{ play = 'flat', as = 'v', " +
            place + ", occlusion = 1, fade = 2 }]",
        2.4);
    EXPECT_NEAR(to_db(power_gain(1)), -10, 0.7) << place;
    EXPECT_NEAR(to_db(power_gain(2.39)), -20, 0.1) << place;
  }
}

TEST_F(Space, AListenerLeavesAndComesBack) {
  hear(R"(listener = { one = {}, two = { position = [0, 0, -8] } }
    cue = [{ play = "flat", position = [0, 0, -10] }, { at = 0.1, remove = "two" },
           { at = 0.2, set = "two", position = [0, 0, -6] }])",
       0.3);
  EXPECT_NEAR(power_gain(0.09), 0.5, 1e-3);
  EXPECT_NEAR(power_gain(0.19), 0.1, 1e-3);
  EXPECT_NEAR(power_gain(0.29), 0.25, 1e-3);
}

TEST_F(Space, ARemovedEmitterEndsItsLoopsButNotItsOneShots) {
  hear(R"(sound.hit.file = "flat.wav"
    emitter.shell.position = [0, 0, -2]
    cue = [{ play = "tone", emitter = "shell" }, { at = 0.1, play = "hit", emitter = "shell" },
           { at = 0.1, remove = "shell", fade = 0.02 }, { at = 0.1, play = "flat", emitter = "shell" }])",
       0.3);
  EXPECT_NEAR(power_gain(0.18), 0.5, 1e-3);
  EXPECT_TRUE(reports(R"("at": 0.0, "outcome": "stopped", "reason": "emitter_removed")"));
  EXPECT_TRUE(reports(R"("sound": "hit", "emitter": "shell", "at": 0.1, "outcome": "finished")"));
  EXPECT_TRUE(reports(R"("outcome": "refused", "reason": "emitter_removed")"));
}

TEST_F(Space, LimitsAndCooldownsKnowWhereAPlayIs) {
  const struct {
    std::string keys;
    std::string outcomes;
  } cases[] = {
      {"", "ppp"},
      {"emitter.far.max_instances = 1\nemitter.far.when_full = 'oldest'", "psp"},
      {"sound.flat.max_per_emitter = 1\nsound.flat.when_full = 'refuse'", "ppr"},
      {"sound.flat.max_instances = 2\nsound.flat.when_full = 'farthest'", "psp"},
      {"sound.flat.cooldown_ms = 100", "prr"},
      {"sound.flat.cooldown_ms = 100\nsound.flat.cooldown_per_emitter = true", "ppr"},
      {"sound.flat.cooldown_ms = 100\nsound.flat.cooldown_radius = 10", "ppr"},
  };
  for (const auto& [keys, expected] : cases) {
    hear(keys + R"(
      emitter.near.position = [0, 0, -2]
      emitter.far.position = [0, 0, -30]
      cue = [{ play = "flat", emitter = "near" }, { at = 0.02, play = "flat", emitter = "far" },
             { at = 0.04, set = "far", position = [0, 0, -29] },
             { at = 0.04, play = "flat", emitter = "far" }])");
    const std::string report = read_file("out.json");
    const std::string field = R"("outcome": ")";
    std::string initials;
    for (auto at = report.find(field); at != std::string::npos; at = report.find(field, at + 1)) {
      initials += report[at + field.size()];
    }
    EXPECT_EQ(initials, expected) << keys;
    EXPECT_EQ(reports(R"("reason": "emitter_limit", "ended": 0.04, "rule")"),
              contains(keys, "far.max") || contains(keys, "max_per"));
  }
}

TEST_F(Space, ChannelsAreInWavOrder) {
  const struct {
    int channels;
    double degrees_right;
    std::size_t speaker;
  } cases[] = {{1, 90, 0},  {6, -30, 0}, {6, 30, 1},   {6, 0, 2},   {6, -110, 4}, {6, 110, 5},
               {8, -30, 0}, {8, 0, 2},   {8, -150, 4}, {8, 150, 5}, {8, -90, 6},  {8, 90, 7}};
  for (const auto& [count, degrees, speaker] : cases) {
    const double angle = degrees * std::numbers::pi / 180;
    hear("mixer.channels = " + std::to_string(count) +
         play_at("[" + std::to_string(10 * std::sin(angle)) + ", 0, " +
                 std::to_string(-10 * std::cos(angle)) + "]"));
    ASSERT_EQ(heard.size(), 4800u * static_cast<std::size_t>(count));
    EXPECT_GT(gain(speaker), count == 1 ? 0.049 : 0.095) << count << " channels, " << degrees;
    EXPECT_LT(power_gain(), 0.101);
  }
}

TEST_F(Space, EmittersAreLentAgainOnceTheirVoicesEnd) {
  // 5000 plays, and room for 4113 emitters. A loop holds one of them throughout.
  write_clip("blip.wav", Samples(24, 0.0f));
  hear(R"(mixer.max_tracked = 16
    sound.blip.file = "blip.wav"
    cue = [{ play = "flat", as = "hum", position = [2, 0, 0] }, { set = "hum", position = [4, 0, 0] },
           { play = "blip", as = "v", position = [-1, 0, 0], repeat = 5000, every = 0.0005 },
           { set = "v", position = [-2, 0, 0] }])",
       2.6);
  EXPECT_NEAR(gain(1, 2.55), 0.25, 0.01);
}

TEST(Turn, KeepsItsVectorsSquareAndArrives) {
  std::mt19937 random(1);
  const auto part = [&] { return static_cast<float>(random() % 5) - 2; };
  const auto dot = [](Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; };
  tools::Turn turn;
  for (std::int64_t frame = 0; frame < 100'000; frame += 50) {
    const Vec3 forward{part(), part(), part()};
    const Vec3 up{part(), part(), part()};
    if (forward == Vec3{}) continue;
    const tools::Orientation before = turn.orientation(frame);
    turn.head_for(forward, up, {frame, 100});
    ASSERT_GT(dot(before.forward, turn.orientation(frame + 1).forward), 0.999);
    ASSERT_GT(dot(before.up, turn.orientation(frame + 1).up), 0.997);
    const tools::Orientation after = turn.orientation(frame + 100);
    ASSERT_NEAR(dot(after.forward, forward), std::sqrt(dot(forward, forward)), 1e-4);
    ASSERT_NEAR(dot(after.forward, after.up), 0, 1e-5);
    const float square = dot(up, up) - dot(up, after.forward) * dot(up, after.forward);
    ASSERT_NEAR(dot(after.up, up) * std::abs(dot(after.up, up)), square, 1e-3);
  }
}

}  // namespace
}  // namespace throng::test
