#include "examples/battle/sounds.hpp"

#include <throng/audio_file.hpp>

#include "examples/battle/music.hpp"
#include "examples/battle/signal.hpp"

#include <string>
#include <system_error>

// Each effect is layered as a sound designer would: a transient, a body and a tail.

namespace battle {
namespace {

Signal crack(std::uint32_t seed, double decay) {
  return Signal::noise(decay, seed).high_pass(steady(1500)).envelope(0.0003, 0.002, decay);
}

Signal thump(double from_hz, double to_hz, double decay) {
  return Signal::tone(decay, Wave::sine, glide(from_hz, to_hz, decay / 8))
      .envelope(0.002, decay / 20, decay);
}

// Noise that darkens as it dies away.
Signal blast(std::uint32_t seed, double from_hz, double to_hz, double decay) {
  return Signal::noise(1.2 * decay, seed)
      .low_pass(glide(from_hz, to_hz, decay / 5))
      .envelope(0.002, decay / 10, decay)
      .with_peak(1);
}

Signal laser() {
  const Signal beam = Signal::tone(0.6, Wave::saw, glide(3400, 260, 0.09)) +
                      Signal::tone(0.6, Wave::square, glide(2300, 190, 0.11)).with_peak(0.5);
  return (beam.low_pass(glide(9000, 1200, 0.15), 1.5).envelope(0.001, 0.05, 0.5) + crack(1, 0.03))
      .reverberated(0.8, 0.3)
      .lasting(0.7);
}

Signal autocannon() {
  return (crack(2, 0.04) + blast(3, 7000, 700, 0.3) + thump(220, 70, 0.2).with_peak(0.6))
      .saturated(3)
      .reverberated(0.7, 0.3)
      .lasting(0.55);
}

Signal plasma() {
  const Signal growl = Signal::tone(1, Wave::saw, glide(520, 85, 0.14)) +
                       Signal::tone(1, Wave::saw, glide(545, 92, 0.14));
  const Signal sizzle = Signal::noise(1, 4).band_pass(glide(7000, 2000, 0.3), 3).with_peak(0.9);
  return (growl.low_pass(glide(5000, 400, 0.2), 4) + sizzle)
      .envelope(0.008, 0.12, 0.85)
      .saturated(2)
      .reverberated(1.1, 0.35)
      .lasting(1.1);
}

// The motor swells after the launch, so this one is loudest well after its start.
Signal missile() {
  const Signal motor = Signal::noise(1.8, 5).band_pass(glide(500, 2400, 0.4), 1.2).with_peak(1) +
                       Signal::crackle(1.8, steady(400), 6).low_pass(steady(2500)).with_peak(0.7);
  const Signal launch = crack(7, 0.05) + thump(160, 55, 0.3);
  return (launch.with_peak(0.6) + motor.envelope(0.18, 0.25, 1.6).with_peak(1))
      .reverberated(1.0, 0.25)
      .lasting(1.7);
}

Signal railgun() {
  Signal ring;
  for (const double hz : {1130.0, 1790.0, 2970.0, 4610.0}) {
    ring += Signal::tone(1.6, Wave::sine, glide(1.3 * hz, hz, 0.05)).envelope(0.001, 0, 1800 / hz);
  }
  return (crack(8, 0.08) + blast(9, 12'000, 250, 1.1) + thump(190, 42, 0.9).with_peak(0.7) +
          ring.with_peak(0.35))
      .saturated(3)
      .reverberated(1.8, 0.35)
      .lasting(1.8);
}

Signal impact() {
  Signal clang = crack(10, 0.03).with_peak(1) + blast(11, 5000, 900, 0.15);
  for (const double hz : {610.0, 1370.0, 2240.0, 3530.0}) {
    clang +=
        Signal::noise(0.4, 12).band_pass(steady(hz), 40).envelope(0.001, 0, 0.45).with_peak(0.4);
  }
  return clang.saturated(2).reverberated(0.6, 0.25).lasting(0.45);
}

Signal explosion(std::uint32_t seed, double seconds, double rumble_hz) {
  const Signal debris = Signal::crackle(seconds, glide(900, 15, seconds / 3), seed)
                            .band_pass(steady(2800), 1)
                            .envelope(0.05, 0.1, 1.3 * seconds);
  const Signal second_blast = blast(seed + 1, 3000, 2 * rumble_hz, 0.7 * seconds).with_peak(0.6);
  return (crack(seed + 2, 0.08) + blast(seed + 3, 6000, 3 * rumble_hz, seconds) +
          thump(2.5 * rumble_hz, rumble_hz, seconds / 2).with_peak(0.5) + debris.with_peak(0.3) +
          second_blast.delayed(seconds / 12))
      .saturated(3)
      .reverberated(seconds, 0.3)
      .lasting(seconds);
}

Signal shield_alarm() {
  const Signal beep = Signal::tone(0.2, Wave::square, steady(1480))
                          .low_pass(steady(6000))
                          .envelope(0.003, 0.07, 0.1);
  return (beep + beep.delayed(0.15) + beep.delayed(0.3)).lasting(0.5);
}

Signal boss_warning() {
  const Signal horn = (Signal::tone(0.8, Wave::saw, glide(330, 620, 0.12)) +
                       Signal::tone(0.8, Wave::saw, glide(392, 737, 0.12)))
                          .band_pass(steady(1400), 0.8)
                          .saturated(2.5)
                          .envelope(0.015, 0.5, 0.25);
  return (horn + horn.delayed(0.75) + horn.delayed(1.5)).reverberated(0.9, 0.25).lasting(2.7);
}

// Games ship their effects squashed for loudness, which lifts the tails too.
std::vector<float> mastered(const Signal& effect) {
  return effect.high_pass(steady(25)).saturated(2.5).with_peak(0.9).samples();
}

std::vector<float> interleaved(const std::array<Signal, 2>& sides) {
  std::vector<float> samples;
  for (std::size_t i = 0; i < sides[0].samples().size(); ++i) {
    for (const Signal& side : sides) samples.push_back(side.samples()[i]);
  }
  return samples;
}

}  // namespace

throng::Result<Clips> synthesise_clips() {
  const std::pair<Kind, std::vector<float>> recordings[] = {
      {Kind::laser, mastered(laser())},
      {Kind::autocannon, mastered(autocannon())},
      {Kind::plasma, mastered(plasma())},
      {Kind::missile, mastered(missile())},
      {Kind::railgun, mastered(railgun())},
      {Kind::impact, mastered(impact())},
      {Kind::explosion, mastered(explosion(30, 1.8, 55))},
      {Kind::big_explosion, mastered(explosion(40, 3.2, 36))},
      {Kind::music, interleaved(compose_music())},
      {Kind::shield_alarm, mastered(shield_alarm())},
      {Kind::boss_warning, mastered(boss_warning())}};
  Clips clips;
  for (const auto& [kind, samples] : recordings) {
    const auto clip = throng::Clip::from_samples(
        samples, {.sample_rate = kClipRate, .channels = kind == Kind::music ? 2 : 1});
    if (!clip) return clip.error();
    clips[kind] = *clip;
  }
  return clips;
}

throng::Result<Clips> load_clips(const std::filesystem::path& folder) {
  throng::Result<Clips> clips = synthesise_clips();
  if (!clips) return clips;
  bool found = false;
  std::string names;
  for (std::size_t i = 0; i < kKindNames.size(); ++i) {
    const std::string name = std::string(kKindNames[i]) + ".wav";
    names += " " + name;
    if (std::error_code error; !std::filesystem::exists(folder / name, error)) continue;
    const auto clip = throng::load_clip(folder / name);
    if (!clip) return clip.error();
    clips->values[i] = *clip;
    found = true;
  }
  if (!found) return throng::Error{folder.string() + ": expected one or more of" + names};
  return clips;
}

}  // namespace battle
