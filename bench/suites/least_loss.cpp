#include "bench/suites/least_loss.hpp"

#include "examples/battle/policies.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace throng::bench {
namespace {

constexpr std::int64_t kTickFrames = MixerConfig{}.tick_frames;

// Element `n` is the energy of the first `n` frames of a mono clip.
std::vector<double> running_energy(const Clip& clip) {
  std::vector<double> energy{0};
  for (const double sample : clip.samples()) energy.push_back(energy.back() + sample * sample);
  return energy;
}

// For each tick, the energy of each effect that sounds in it.
std::vector<std::vector<float>> energies_by_tick(const battle::Clips& clips,
                                                 const battle::Script& script) {
  battle::ByKind<std::vector<double>> running;
  std::ranges::transform(clips.values, running.values.begin(), running_energy);

  std::vector<std::vector<float>> ticks(battle::kBattleFrames / kTickFrames);
  for (const battle::Cue& cue : script) {
    if (battle::is_important(cue.kind)) continue;
    const std::vector<double>& energy = running[cue.kind];
    const double step =
        double{cue.pitch} * clips[cue.kind].format().sample_rate / battle::kSampleRate;
    const double scale = std::pow(10, cue.volume_db / 10) / step;
    std::size_t from = 0;
    for (std::int64_t tick = cue.frame / kTickFrames;
         tick < std::ssize(ticks) && from + 1 < energy.size(); ++tick) {
      const auto played = static_cast<double>((tick + 1) * kTickFrames - cue.frame);
      const std::size_t to = std::min(static_cast<std::size_t>(played * step), energy.size() - 1);
      ticks[static_cast<std::size_t>(tick)].push_back(
          static_cast<float>(scale * (energy[to] - energy[from])));
      from = to;
    }
  }
  return ticks;
}

}  // namespace

double least_possible_loss(const battle::Clips& clips, const battle::Script& script) {
  double lost = 0, total = 0;
  for (std::vector<float>& energies : energies_by_tick(clips, script)) {
    const auto first_lost =
        energies.begin() + std::min<std::ptrdiff_t>(battle::kVoiceBudget - 1, std::ssize(energies));
    std::ranges::nth_element(energies, first_lost, std::greater{});
    lost = std::accumulate(first_lost, energies.end(), lost);
    total = std::accumulate(energies.begin(), energies.end(), total);
  }
  return lost / total;
}

}  // namespace throng::bench
