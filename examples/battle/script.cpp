#include "examples/battle/script.hpp"

#include "examples/battle/random.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace battle {
namespace {

constexpr double kFightSeconds = static_cast<double>(kFightFrames) / kSampleRate;

// Ships are spread evenly over a ring about the player, so most are far away. Gain is inverse to
// distance, which puts the nearest 20 dB over the farthest.
constexpr double kNearestMetres = 30;
constexpr double kFarthestMetres = 300;

constexpr double kPitchSpread = 0.06;
constexpr double kHitChance = 0.25;
constexpr double kMeanLifeSeconds = 25;

// Volumes are at the nearest distance.
constexpr double kImpactDb = -12;

struct ShipClass {
  /// Of every 20 ships.
  int count;
  Kind weapon;
  double weapon_db;
  int shots_per_burst;
  double seconds_between_shots;
  double seconds_between_bursts;
  Kind death;
  double death_db;
};

constexpr std::array<ShipClass, 5> kFleet{{
    {10, Kind::laser, -12, 3, 0.16, 2.0, Kind::explosion, -5},
    {4, Kind::autocannon, -11, 6, 0.09, 2.4, Kind::explosion, -5},
    {3, Kind::plasma, -9, 1, 0, 1.3, Kind::explosion, -3},
    {2, Kind::missile, -7, 2, 0.35, 3.5, Kind::big_explosion, -2},
    {1, Kind::railgun, -4, 1, 0, 2.5, Kind::big_explosion, 0},
}};

const ShipClass& class_of(int ship) {
  // The stride mixes the classes, so that a small fleet has its share of each.
  int place = ship * 7 % 20;
  return *std::ranges::find_if(kFleet,
                               [&](const ShipClass& type) { return (place -= type.count) < 0; });
}

// A ship circles the player while it closes in and draws off again.
class Flight {
 public:
  explicit Flight(Random& random)
      : bearing_(random.between(0, 2 * std::numbers::pi)),
        metres_per_second_(random.between(-40, 40)),
        approach_(random.between(0, 2)),
        approaches_per_second_(random.between(0.02, 0.08)) {}

  double metres(double time) const {
    const double area = std::abs(std::fmod(approach_ + approaches_per_second_ * time, 2) - 1);
    return std::sqrt(std::lerp(std::pow(kNearestMetres, 2), std::pow(kFarthestMetres, 2), area));
  }
  double pan(double time) const {
    return std::sin(bearing_ + time * metres_per_second_ / metres(0));
  }

 private:
  double bearing_;
  double metres_per_second_;
  double approach_;
  double approaches_per_second_;
};

std::int64_t to_frame(double seconds) { return std::llround(seconds * kSampleRate); }

void add_effect(Script& script, Random& random, double time, Kind kind, double volume_db,
                const Flight& source) {
  if (time < 0 || time >= kFightSeconds) return;
  const double distance_db = 20 * std::log10(kNearestMetres / source.metres(time));
  script.push_back({to_frame(time), kind, static_cast<float>(volume_db + distance_db),
                    static_cast<float>(1 + random.between(-kPitchSpread, kPitchSpread)),
                    static_cast<float>(source.pan(time))});
}

// A ship that blows up is replaced at once, somewhere else, so the fleet keeps its size.
void add_ship(Script& script, Random& random, const ShipClass& type) {
  Flight flight(random);
  double burst = -random.between(0, type.seconds_between_bursts);
  while (burst < kFightSeconds) {
    const Flight target(random);
    const double travel_seconds = random.between(0.1, 0.6);
    for (int shot = 0; shot < type.shots_per_burst; ++shot) {
      const double time = burst + shot * type.seconds_between_shots;
      add_effect(script, random, time, type.weapon, type.weapon_db, flight);
      if (random.chance(kHitChance)) {
        add_effect(script, random, time + travel_seconds, Kind::impact, kImpactDb, target);
      }
    }
    const double pause = type.seconds_between_bursts * random.between(0.6, 1.4);
    if (random.chance(pause / kMeanLifeSeconds)) {
      add_effect(script, random, burst + pause / 2, type.death, type.death_db, flight);
      flight = Flight(random);
    }
    burst += pause;
  }
}

void add_important_sounds(Script& script, Random& random) {
  script.push_back({0, Kind::music, -4});
  for (const double time : {4.0, 10.0}) {
    script.push_back({to_frame(time + random.between(0, 0.5)), Kind::boss_warning, -8});
  }
  for (int alarm = 0; alarm < 7; ++alarm) {
    script.push_back({to_frame(1 + 1.8 * alarm + random.between(0, 1)), Kind::shield_alarm, -16});
  }
}

}  // namespace

Script write_script(int ships, std::uint32_t seed) {
  Random random(seed);
  Script script;
  add_important_sounds(script, random);
  for (int ship = 0; ship < ships; ++ship) add_ship(script, random, class_of(ship));
  std::ranges::sort(script);
  return script;
}

double simultaneous_effects(const Script& script, const Clips& clips) {
  double seconds = 0;
  for (const Cue& cue : script) {
    if (is_important(cue.kind)) continue;
    const double left = static_cast<double>(kFightFrames - cue.frame) / kSampleRate;
    seconds += std::min(left, clips[cue.kind].duration().count() / cue.pitch);
  }
  return seconds / kFightSeconds;
}

int ships_for(int effects, const Clips& clips) {
  constexpr int kSample = 1000;
  const double per_ship = simultaneous_effects(write_script(kSample), clips) / kSample;
  return static_cast<int>(std::lround(effects / per_ship));
}

}  // namespace battle
