#include "examples/battle/comparison.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

namespace battle {
namespace {

constexpr double kLostShare = 0.1;
constexpr std::size_t kChannels = throng::MixerConfig{}.channels;

throng::MixerConfig config_for(Policy policy, throng::Simd max_simd) {
  throng::MixerConfig config{.sample_rate = kSampleRate, .limiter = false, .max_simd = max_simd};
  config.max_voices = policy == Policy::throng ? kVoiceBudget : config.max_tracked;
  return config;
}

double share_lost(std::span<const float> heard, std::span<const float> whole) {
  double lost = 0, total = 0;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const double sample = whole[i];
    lost += (sample - heard[i]) * (sample - heard[i]);
    total += sample * sample;
  }
  return total == 0 ? 0 : lost / total;
}

void subtract(std::vector<float>& mix, const std::vector<float>& part) {
  std::ranges::transform(mix, part, mix.begin(), std::minus{});
}

Script cues_of(const Script& script, Kind kind) {
  Script cues;
  std::ranges::copy_if(script, std::back_inserter(cues),
                       [&](const Cue& cue) { return cue.kind == kind; });
  return cues;
}

}  // namespace

Trial::Trial(const Clips& clips, const Script& script, Policy policy, throng::Simd max_simd)
    : mixer_(config_for(policy, max_simd)),
      game_(mixer_, clips, script, {.policy = policy, .stack_db = std::nullopt}) {
  throng::BusSettings sfx = *mixer_.bus_settings(throng::Bus::sfx);
  sfx.compressor.reset();
  // Cannot fail: the bus keeps its name and its parent.
  static_cast<void>(mixer_.configure_bus(throng::Bus::sfx, sfx));
}

void Trial::render(std::span<float> interleaved) {
  const int tick_frames = mixer_.config().tick_frames;
  while (!interleaved.empty()) {
    const auto size =
        std::min(interleaved.size(), kChannels * static_cast<std::size_t>(tick_frames));
    game_.play_until(mixer_.now() + tick_frames);
    mixer_.render(interleaved.first(size));
    interleaved = interleaved.subspan(size);
  }
}

Judge::Judge(Clips clips, Script script, throng::Simd max_simd)
    : clips_(std::move(clips)),
      script_(std::move(script)),
      max_simd_(max_simd),
      unlimited_(render(clips_, script_, Policy::unlimited)) {}

throng::Result<Judge> Judge::create(const Clips& clips, Script script, throng::Simd max_simd) {
  Judge judge(clips, std::move(script), max_simd);
  for (const Kind kind : kImportantKinds) {
    std::vector<float> samples = clips[kind].samples();
    for (float& sample : samples) sample = -sample;
    const auto clip = throng::Clip::from_samples(samples, clips[kind].format());
    if (!clip) return clip.error();
    judge.important_.push_back(
        {kind, clips, judge.render(clips, cues_of(judge.script_, kind), Policy::unlimited)});
    judge.important_.back().inverted[kind] = *clip;
  }
  return judge;
}

Judge::Mix Judge::render(const Clips& clips, const Script& script, Policy policy) const {
  Mix mix(kChannels * kBattleFrames);
  Trial(clips, script, policy, max_simd_).render(mix);
  return mix;
}

Losses Judge::losses(Policy policy) const {
  const Mix mix = render(clips_, script_, policy);
  Losses losses{.energy_lost = share_lost(mix, unlimited_)};

  Mix effects = mix, all_effects = unlimited_;
  for (const Important& important : important_) {
    // No policy can tell a sound from its negative. So a second battle with one kind inverted makes
    // the same choices, and half the difference between the two is what was heard of that kind.
    Mix heard = render(important.inverted, script_, policy);
    std::ranges::transform(mix, heard, heard.begin(), [](float a, float b) { return (a - b) / 2; });
    count_lost(important, heard, losses);
    subtract(effects, heard);
    subtract(all_effects, important.alone);
  }
  losses.effects_energy_lost = share_lost(effects, all_effects);
  return losses;
}

// Each cue is judged from its start to that of the next of its kind.
void Judge::count_lost(const Important& important, const Mix& heard, Losses& losses) const {
  const Script cues = cues_of(script_, important.kind);
  for (std::size_t i = 0; i < cues.size(); ++i) {
    const std::int64_t end = i + 1 < cues.size() ? cues[i + 1].frame : kBattleFrames;
    const auto during_cue = [&](std::span<const float> mix) {
      return mix.first(kChannels * static_cast<std::size_t>(end))
          .subspan(kChannels * static_cast<std::size_t>(cues[i].frame));
    };
    ++losses.important_sounds;
    if (share_lost(during_cue(heard), during_cue(important.alone)) > kLostShare) {
      ++losses.important_lost;
    }
  }
}

}  // namespace battle
