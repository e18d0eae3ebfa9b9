// Properties that must hold for any game, tried on random ones.

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <set>

#include "tests/core/fake_stream.hpp"
#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

constexpr int kTicks = 150;

/// Sets up random buses, groups and sounds, and makes random calls from the tick hook.
class RandomGame {
 public:
  explicit RandomGame(std::uint32_t seed)
      : random_(seed),
        rig({.max_voices = 1 + below(12),
             .max_tracked = 12 + below(30),
             .max_streams = 1 + below(8),
             .tick_frames = 64 << below(3),
             .queue_capacity = 64},
            below(2) == 0) {
    for (int i = 0; i < 5; ++i) {
      buses_.push_back(
          rig.bus({.parent = any(buses_), .max_instances = limit(), .when_full = rule()}));
    }
    const std::vector<Group> groups{
        {}, rig.add_group({"", limit(), rule()}), rig.add_group({"", limit(), rule()})};
    static const std::vector<Clip> clips{
        flat(0.1f, 3),
        flat(0.2f, 700),
        mono(noise(0.3f, 9000), 22'050),
        decaying(),
        hum(),
        FakeStream::of(noise(0.2f, 24'000), {.channels = 2})->clip()};
    rig.waits = true;
    for (int i = 0; i < 8; ++i) {
      const Clip clip = any(clips);
      sound_buses_.push_back(any(buses_));
      sounds_.push_back(
          rig.add_sound(clip, {.bus = sound_buses_.back(),
                               .group = any(groups),
                               .pitch_spread = 0.05f * static_cast<float>(below(2)),
                               .max_instances = limit(),
                               .max_per_emitter = limit(),
                               .when_full = rule(),
                               .cooldown = below(4) == 0 ? fade() : 0s,
                               .cooldown_per_emitter = below(2) == 0,
                               .cooldown_radius = between(-3, 3),
                               .start = fade() / 4,
                               .end = sound_ends_.emplace_back(fade()),
                               .loop = below(3) == 0,
                               .sends = std::vector<Send>(below(2), {any(buses_), -12}),
                               .space = {.doppler = between(-3, 1)}}));
    }
    for (int i = 0; i < 6; ++i) emitters_.push_back(rig.add_emitter({{}, limit(), rule()}));
    voices.reserve(20 * kTicks);
    rig.set_tick_hook([this](std::int64_t /*frame*/) {
      for (int calls = below(12); calls > 0; --calls) call();
    });
  }

  int frames() const { return kTicks * rig.config().tick_frames; }

  void rearrange() {
    const Bus bus = buses_[2 + below(5)];
    // A cycle is refused, which is one more thing to try.
    (void)rig.configure_bus(bus,
                            {.parent = any(buses_), .max_instances = limit(), .when_full = rule()});
  }

  /// True if no bus has more voices than its rule allows, real or at all.
  bool buses_are_within_limits() {
    return std::all_of(buses_.begin(), buses_.end(), [this](Bus bus) {
      const BusSettings settings = *rig.bus_settings(bus);
      const bool hard =
          settings.when_full != WhenFull::quietest && settings.when_full != WhenFull::virtualize;
      const auto count = std::count_if(voices.begin(), voices.end(), [&](Voice voice) {
        const VoiceInfo info = rig.info(voice);
        const bool counts =
            hard ? info.state != VoiceState::pending : info.state == VoiceState::real;
        return rig.is_playing(voice) && counts && !has_run_out(info, rig.clip_of(voice)) &&
               feeds(info.sound, bus);
      });
      return settings.max_instances == 0 || count <= settings.max_instances;
    });
  }

 private:
  int below(int bound) { return static_cast<int>(random_() % static_cast<unsigned>(bound)); }
  template <class T>
  T any(const std::vector<T>& items) {
    return items[below(static_cast<int>(items.size()))];
  }
  int limit() { return below(2) * (1 + below(8)); }
  WhenFull rule() { return static_cast<WhenFull>(below(5)); }
  Seconds fade() { return Seconds(below(2) * below(60) / 1000.0); }
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(below(9)) / 8;
  }

  std::size_t index_of(Sound sound) const {
    return std::find(sounds_.begin(), sounds_.end(), sound) - sounds_.begin();
  }

  bool has_run_out(const VoiceInfo& info, const Clip& clip) const {
    return info.frame == clip.frames() ||
           info.frame ==
               std::llround(sound_ends_[index_of(info.sound)].count() * clip.format().sample_rate);
  }

  bool feeds(Sound sound, Bus bus) {
    Bus above = sound_buses_[index_of(sound)];
    while (above && above != bus) above = rig.bus_settings(above)->parent;
    return above == bus;
  }

  void call() {
    const Voice voice =
        voices.empty()
            ? Voice{}
            : voices[voices.size() - 1 - below(std::min<int>(30, static_cast<int>(voices.size())))];
    const Seconds time = fade();
    const Bus bus = any(buses_);
    switch (below(32)) {
      case 0:
        return rig.stop(voice, time);
      case 1:
        return rig.pause(voice, time);
      case 2:
        return rig.resume(voice, time);
      case 3:
        return rig.seek(voice, 10 * time);
      case 4:
        return rig.set_volume_db(voice, between(-144, 6), time);
      case 5:
        return rig.set_pitch(voice, between(0, 5), time);
      case 6:
        return rig.set_pan(voice, between(-1, 1), time);
      case 7:
        return rig.set_level(bus, between(0, 1), time);
      case 8:
        return below(6) == 0 ? rig.pause(bus, time) : rig.resume(bus, time);
      case 9:
        return below(8) == 0 ? rig.stop(bus, time) : rig.resume(bus);
      case 10:
        return rig.stop(below(8) == 0 ? any(sounds_) : Sound{}, time);
      case 11:
        return rig.release(voice);
      case 12:
        return rig.set_position(any(emitters_), {between(-8, 8), 0, between(-1, 1)});
      case 13:
        return rig.set_velocity(any(emitters_), {between(-400, 400)});
      case 14:
        return rig.set_occlusion(any(emitters_), between(-1, 1));
      case 15:
        return rig.set_lowpass(voice, between(0, 30'000), time);
      case 16:
        return rig.remove_emitter(below(16) == 0 ? any(emitters_) : Emitter{}, time);
      default:
        const PlayOptions options{.volume_db = between(-20, 0),
                                  .emitter = any(emitters_),
                                  .priority = 127 + below(3),
                                  .fade_in = time,
                                  .at_frame = rig.now() - 300 + below(900),
                                  .paused = below(20) == 0};
        if (const Voice played = rig.play(any(sounds_), options)) voices.push_back(played);
    }
  }

  std::mt19937 random_;
  std::vector<Bus> buses_{Bus::master, Bus::sfx};
  std::vector<Sound> sounds_;
  std::vector<Emitter> emitters_{4};
  std::vector<Bus> sound_buses_;
  std::vector<Seconds> sound_ends_;

 public:
  Rig rig;
  std::vector<Voice> voices;
};

/// CTest fixes the seed. Run by hand, it tries new games each time.
void check(const std::function<void(std::uint32_t seed)>& property) {
  const auto seeds = rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
  EXPECT_TRUE(rc::check([&] { property(*seeds); }));
}

TEST(RandomGames, GiveTheSameBytesAtAnyBlockSize) {
  check([](std::uint32_t seed) {
    RandomGame first(seed);
    RandomGame second(seed);
    const int block = 1 + static_cast<int>(seed % 700);
    const bool same =
        first.rig.both(first.frames(), 4096) == second.rig.both(second.frames(), block);
    RC_ASSERT(same);
  });
}

TEST(RandomGames, KeepEveryLimitAndEndEachPlayInOneNotice) {
  check([](std::uint32_t seed) {
    RandomGame game(seed);
    Rig& rig = game.rig;
    for (int tick = 0; tick < kTicks; ++tick) {
      if (tick % 20 == 19) game.rearrange();
      RC_ASSERT(peak(rig.both(rig.config().tick_frames)) < 20);
      const Stats stats = rig.stats();
      RC_ASSERT(stats.real >= 0 && stats.peak_real <= rig.config().max_voices);
      RC_ASSERT(stats.virtualized >= 0 &&
                stats.real + stats.virtualized <= rig.config().max_tracked);
      if (tick % 5 == 4) RC_ASSERT(game.buses_are_within_limits());
    }
    rig.set_tick_hook(nullptr);
    rig.stop(Bus::master);
    rig.both(4 * kTick);
    RC_ASSERT(peak(rig.both(kTick)) == 0);
    RC_ASSERT(rig.stats().live == 0);

    std::multiset<std::uint64_t> played;
    std::multiset<std::uint64_t> noticed;
    for (const Voice voice : game.voices) played.insert(voice.id);
    for (const Notice& notice : rig.notices()) noticed.insert(notice.voice.id);
    const bool one_each = played == noticed;
    RC_ASSERT(one_each && played.size() > 100U);
  });
}

}  // namespace
}  // namespace throng::test
