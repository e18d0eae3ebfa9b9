// A hundred ships fight on 32 voices. game.cpp has the calls that add and play the sounds.

#include <throng/device_output.hpp>
#include <throng/mixer.hpp>
#include <throng/offline.hpp>
#include <throng/wav_writer.hpp>

#include "examples/battle/comparison.hpp"
#include "examples/battle/game.hpp"
#include "examples/battle/options.hpp"

#include <chrono>
#include <cstdio>
#include <thread>
#include <vector>

using namespace battle;
using namespace std::chrono_literals;

namespace {

// The default is 256 voices. 32 is what a classic pool has.
constexpr throng::MixerConfig kConfig{.sample_rate = kSampleRate, .max_voices = kVoiceBudget};
// Sounds are sent a little early with the frame to start on, so a slow game loop cannot delay them.
constexpr int kLookaheadFrames = kSampleRate / 5;

void play_on_speakers(const Clips& clips, const Script& script) {
  throng::Mixer mixer{kConfig};
  throng::DeviceOutput speakers{mixer};
  Game game{mixer, clips, script};

  game.play_until(kLookaheadFrames);
  if (const auto device = speakers.open_and_wait(); !device) {
    std::printf("Not playing it: %s\n", device.error().message.c_str());
    return;
  }
  std::puts("Playing it through the sound device...");
  std::fflush(stdout);
  while (mixer.now() < kBattleFrames) {
    game.play_until(mixer.now() + kLookaheadFrames);
    std::this_thread::sleep_for(16ms);
  }
}

// The same loop, but rendering moves the clock instead of a device.
throng::Result<void> write_to_file(const Clips& clips, const Script& script,
                                   const std::filesystem::path& path) {
  throng::Mixer mixer{kConfig};
  Game game{mixer, clips, script};

  std::vector<float> mix;
  while (std::ssize(mix) < kBattleFrames * kConfig.channels) {
    game.play_until(mixer.now() + kLookaheadFrames);
    const std::vector<float> step = throng::render_offline(mixer, kSampleRate / 60);
    mix.insert(mix.end(), step.begin(), step.end());
  }
  return throng::write_wav(path, mix, kSampleRate, kConfig.channels);
}

void print_comparison(const Judge& judge) {
  const Losses ours = judge.losses(Policy::throng);
  const Losses pool = judge.losses(Policy::baseline);
  std::printf("\nOn %d voices                        Throng   baseline\n", kVoiceBudget);
  std::printf("  important sounds lost, of %-3d %10d %10d\n", ours.important_sounds,
              ours.important_lost, pool.important_lost);
  std::printf("  energy lost, whole mix        %9.1f%% %9.1f%%\n", 100 * ours.energy_lost,
              100 * pool.energy_lost);
  std::printf("  energy lost, effects alone    %9.1f%% %9.1f%%\n", 100 * ours.effects_energy_lost,
              100 * pool.effects_energy_lost);
  std::puts(
      "\nThe baseline is a fixed pool that drops new sounds when it is full. The important sounds\n"
      "are the music, the shield alarms and the boss warnings. Loss is measured against the same\n"
      "battle with no limit on voices.\n");
}

int fail(const throng::Error& error) {
  std::fprintf(stderr, "throng-demo: %s\n", error.message.c_str());
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  const auto options = parse_options(argc, argv);
  if (!options) return fail(options.error());
  if (options->help) {
    std::fputs(kUsage, stdout);
    return 0;
  }

  const auto clips = options->sounds ? load_clips(*options->sounds) : synthesise_clips();
  if (!clips) return fail(clips.error());
  const Script script = write_script();
  if (const auto written = write_to_file(*clips, script, options->wav); !written) {
    return fail(written.error());
  }
  std::printf("A battle of %d ships: %zu sounds, about %.0f at once.\n", kShips, script.size(),
              simultaneous_effects(script, *clips));

  const auto judge = Judge::create(*clips, script);
  if (!judge) return fail(judge.error());
  print_comparison(*judge);

  std::printf("Wrote %s\n", options->wav.string().c_str());
  if (options->use_device) play_on_speakers(*clips, script);
  return 0;
}
