#include "dsp/effects/room.hpp"

#include "dsp/effects/effects.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace throng::dsp {
namespace {

// Delays at full size, in no order and with no common measure. Each stage multiplies the echoes by
// 16. The last one's are spread as the time that audio has left in a loop that is already full, so
// energy arrives evenly from the first echo on, and even a short decay is a straight line.
constexpr std::array<PerLine<double>, kReverbStages> kStageMs{{
    {3.08, 2.06, 2.19, 1.62, 0.49, 2.87, 1.80, 0.31, 1.00, 1.14, 0.00, 3.25, 1.33, 2.42, 2.70,
     0.72},
    {4.73, 6.94, 6.34, 1.80, 8.67, 1.47, 10.26, 0.00, 3.58, 7.57, 10.95, 3.04, 5.22, 12.67, 9.44,
     11.62},
    {74.31, 22.85, 78.66, 34.07, 108.00, 7.53, 36.23, 13.21, 98.04, 0.00, 53.99, 26.89, 50.34,
     65.11, 16.07, 43.64},
}};
constexpr PerLine<double> kLoopMs{76.28,  86.97, 50.84, 131.37, 40.30,  54.63, 92.92, 139.10,
                                  108.62, 98.92, 70.16, 47.31,  121.31, 60.38, 65.72, 44.16};

// The scattering spreads this pattern evenly. Equal signs would put all the bass in one line.
constexpr PerLine<float> kInputSigns{1, 1, 1, -1, 1, 1, 1, -1, 1, 1, 1, -1, -1, -1, -1, 1};

// A fixed network rings at its modes. Turning pairs of lines keeps the modes moving and, unlike
// moving the taps, loses no energy. These are the rates at full modulation.
constexpr std::array<double, kReverbLines / 2> kSpinHz{1.57, -3.67, 2.33, -1.13,
                                                       4.43, -1.93, 3.07, -2.63};

constexpr double kSmallestScale = 0.25;
/// A shorter decay would be over in a few laps of the full size, so it shrinks the room.
constexpr double kFullSizeDecay = 0.8;
/// The frequency that dies twice as fast under full damping.
constexpr double kDampedHz = 3500;
constexpr double kHighestHz = 20'000;
constexpr double kNepersIn60Db = 3 * std::numbers::ln10;
/// Undoes the gain of the scattering.
constexpr double kScatterGain = 0.25;

int frames_of(double ms, int sample_rate) noexcept {
  return static_cast<int>(std::lround(ms * sample_rate / 1000));
}

/// Damping makes the whole band die up to 11% sooner than the bass. This lengthens the decay by
/// about half of that, so that the middle and the whole are both near the setting.
double stretch_for(double damping, int sample_rate) noexcept {
  const double top = std::min(kHighestHz, sample_rate / 2.0) / kDampedHz;
  const double mean_excess = damping * top * top / 3;
  return 1 + 0.065 * mean_excess / (mean_excess + 0.11);
}

}  // namespace

RoomLines add_room_lines(Ring& ring, int sample_rate) noexcept {
  RoomLines lines;
  double reach_ms = kMaxPreDelayMs + std::ranges::max(kStageMs[0]);
  for (int& line : lines.inputs) line = ring.add_line(frames_of(reach_ms, sample_rate));
  for (std::size_t stage = 0; stage < kReverbStages; ++stage) {
    const PerLine<double>& read_ms = stage + 1 < kReverbStages ? kStageMs[stage + 1] : kLoopMs;
    for (std::size_t i = 0; i < kReverbLines; ++i) {
      lines.stages[stage][i] = ring.add_line(frames_of(read_ms[i], sample_rate));
    }
    if (stage > 0) reach_ms += std::ranges::max(kStageMs[stage]);
  }
  lines.reach_frames = frames_of(reach_ms, sample_rate);
  return lines;
}

Room design_room(const ReverbSettings& settings, const RoomLines& lines, int sample_rate) noexcept {
  const double decay = settings.decay.count();
  const double scale =
      std::min(std::pow(kSmallestScale, 1 - settings.size), decay / kFullSizeDecay);
  // Every tap loses in proportion to its delay, so all ways through the network decay alike.
  const double nepers_per_frame =
      kNepersIn60Db / (decay * stretch_for(settings.damping, sample_rate) * sample_rate);
  const int pre_delay = frames_of(1000 * settings.pre_delay.count(), sample_rate);

  Room room;
  std::array<double, kReverbStages> stage_energy{};
  double lap_energy = 0;
  const auto make_tap = [&](int line, int delay, double damping, double& mean_energy) {
    const double nepers = nepers_per_frame * delay;
    const double gain = std::exp(-nepers);
    mean_energy += gain * gain / kReverbLines;
    return damped_tap(line, delay, static_cast<float>(kScatterGain * gain),
                      nepers * damping * std::pow(1000 / kDampedHz, 2), sample_rate);
  };
  for (std::size_t i = 0; i < kReverbLines; ++i) {
    for (std::size_t stage = 0; stage < kReverbStages; ++stage) {
      const int line = stage == 0 ? lines.inputs[i % 2] + pre_delay : lines.stages[stage - 1][i];
      const bool long_enough_to_damp = stage + 1 == kReverbStages;
      room.paths[i].stages[stage] =
          make_tap(line, frames_of(scale * kStageMs[stage][i], sample_rate),
                   long_enough_to_damp ? settings.damping : 0, stage_energy[stage]);
    }
    const int lap = std::max(kChunkFrames, frames_of(scale * kLoopMs[i], sample_rate));
    room.paths[i].loop = make_tap(lines.stages.back()[i], lap, settings.damping, lap_energy);
  }

  // The level is set at the input, so a new decay leaves what is already ringing as loud as it was.
  double energy = kReverbLines / 2.0 / (1 - lap_energy);
  for (const double share : stage_energy) energy *= share;
  for (std::size_t i = 0; i < kReverbLines; ++i) {
    room.paths[i].stages[0].weights[0] *= kInputSigns[i] / static_cast<float>(std::sqrt(energy));
  }

  // A small room has fewer modes, which must move further.
  for (std::size_t i = 0; i < room.spins.size(); ++i) {
    room.spins[i] =
        2 * std::numbers::pi * settings.modulation * kSpinHz[i] / (std::sqrt(scale) * sample_rate);
  }
  room.input_cutoff_hz = static_cast<float>(
      1 / std::sqrt(std::pow(kHighestHz, -2) + settings.damping * std::pow(1.3 * kDampedHz, -2)));
  return room;
}

}  // namespace throng::dsp
