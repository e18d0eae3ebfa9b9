#include "examples/battle/music.hpp"

#include <cmath>

namespace battle {
namespace {

// A sixteenth note at 140 beats a minute.
constexpr double kStep = 60.0 / 140 / 4;
constexpr std::size_t kStepsPerBar = 16;

// A minor, F, G and E, as MIDI notes.
using Chord = std::array<int, 3>;
constexpr std::array<Chord, 4> kChords{{{57, 60, 64}, {53, 57, 60}, {55, 59, 62}, {52, 56, 59}}};

Curve note_hz(int note) { return steady(440 * std::exp2((note - 69) / 12.0)); }

Signal kick() {
  return Signal::tone(0.4, Wave::sine, glide(170, 48, 0.025)).envelope(0.001, 0.03, 0.35);
}

Signal snare() {
  return Signal::noise(0.3, 21).band_pass(steady(2500), 0.6).envelope(0.001, 0.01, 0.28) +
         Signal::tone(0.2, Wave::sine, glide(260, 180, 0.02)).envelope(0.001, 0, 0.18);
}

Signal hi_hat() { return Signal::noise(0.1, 22).high_pass(steady(8000)).envelope(0.001, 0, 0.09); }

Signal bass(int note) {
  return Signal::tone(0.35, Wave::saw, note_hz(note))
      .low_pass(glide(1400, 220, 0.06), 2)
      .envelope(0.004, 0.12, 0.22);
}

Signal pluck(int note) {
  return Signal::tone(0.4, Wave::square, note_hz(note))
      .low_pass(glide(6000, 900, 0.08))
      .envelope(0.002, 0.02, 0.37);
}

}  // namespace

std::array<Signal, 2> compose_music() {
  constexpr std::size_t kSteps = kChords.size() * kStepsPerBar;
  Signal centre;
  std::array<Signal, 2> sides;
  for (std::size_t step = 0; step < kSteps; ++step) {
    const double time = static_cast<double>(step) * kStep;
    const Chord& chord = kChords[step / kStepsPerBar];
    if (step % 4 == 0) centre += kick().with_peak(0.35).delayed(time);
    if (step % 8 == 4) centre += snare().with_peak(0.25).delayed(time);
    if (step % 2 == 0) {
      centre += bass(chord[0] - (step % 8 == 6 ? 12 : 24)).with_peak(0.2).delayed(time);
    }
    sides[step % 2] += pluck(chord[step % 3] + 12).with_peak(0.14).delayed(time);
    sides[1 - step % 2] += hi_hat().with_peak(step % 4 == 2 ? 0.12 : 0.06).delayed(time);
  }
  for (Signal& side : sides) side = (side.reverberated(1.2, 0.4) + centre).looped(kSteps * kStep);
  return sides;
}

}  // namespace battle
