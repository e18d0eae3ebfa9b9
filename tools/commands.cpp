#include "tools/commands.hpp"

#include "events/wording.hpp"
#include "tools/interruption.hpp"
#include "tools/performance.hpp"

#include <throng/device_output.hpp>
#include <throng/wav_writer.hpp>

#include <chrono>
#include <ostream>
#include <system_error>
#include <thread>

namespace throng::tools {
namespace {

namespace fs = std::filesystem;
using events::to_text;
using namespace std::chrono_literals;

constexpr auto kPollInterval = 10ms;
/// Longer than what a device holds back, wireless headphones included.
constexpr auto kDrainTime = 300ms;

Result<Scene> load_and_warn(const fs::path& file, Accept accept, std::ostream& log) {
  Result<Scene> scene = load_scene(file, accept);
  if (!scene) return scene;
  for (const std::string& warning : scene->timeline.warnings) log << warning << '\n';
  return scene;
}

/// Also for files that do not exist yet. Two uses of one device, such as /dev/null, do no harm.
bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  if (fs::exists(a, ignored)) {
    return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
  }
  const fs::path resolved = fs::weakly_canonical(fs::absolute(a, ignored), ignored);
  return !resolved.empty() && resolved == fs::weakly_canonical(fs::absolute(b, ignored), ignored);
}

Result<void> check_outputs(const RenderOptions& options, const Scene& scene) {
  for (const auto& output : {std::optional(options.output), options.report}) {
    for (const fs::path& input : scene.inputs) {
      if (output && is_same_file(*output, input)) {
        return Error{to_text(*output) + ": is one of the scene's own files; write to another"};
      }
    }
  }
  if (options.report && is_same_file(options.output, *options.report)) {
    return Error{to_text(*options.report) + ": is both the output and the report; use two files"};
  }
  return {};
}

/// Both files are whole on disk before either takes its place.
Result<void> commit(WavWriter& wav, std::optional<StagedFile>& json, const Report& report) {
  Result<void> done = wav.finish();
  if (done && json) done = write_json(report, *json);
  if (done && json) done = json->finish();
  if (done) done = wav.commit();
  if (done && json) done = json->commit();
  return done;
}

bool is_toml(const fs::path& file) {
  return file.extension() == ".toml" || file.extension() == ".TOML";
}

}  // namespace

Result<void> render(const RenderOptions& options, std::ostream& log) {
  const Result<Scene> scene = load_and_warn(options.scene, Accept::scene, log);
  if (!scene) return scene.error();
  if (Result<void> checked = check_outputs(options, *scene); !checked) return checked;
  const auto performance = Performance::create(*scene, options.max_simd);
  if (!performance) return performance.error();
  Mixer& mixer = (*performance)->mixer();

  const DeferredInterruption interruption;
  auto wav = WavWriter::create(options.output, mixer.config().sample_rate, Mixer::kChannels);
  if (!wav) return wav.error();
  std::optional<StagedFile> json;
  if (options.report) {
    Result<StagedFile> staged = StagedFile::create(*options.report);
    if (!staged) return staged.error();
    json = std::move(*staged);
  }

  const auto write = [&](std::span<const float> block) -> Result<void> {
    if (interruption.is_waiting()) return Error{"interrupted"};
    return wav->write(block);
  };
  Result<void> done = render_offline(mixer, scene->timeline.frames, write, options.block_frames);
  if (!done) return done;
  const Result<Report> report = (*performance)->finish();
  if (!report) return report.error();
  done = commit(*wav, json, *report);
  if (!done) return done;
  log << to_text(options.output) << ": " << summarise(*report) << ", mixed with "
      << to_string(mixer.config().max_simd) << '\n';
  return {};
}

Result<void> play(const fs::path& file, Simd max_simd, std::ostream& log) {
  const Result<Scene> scene =
      is_toml(file) ? load_and_warn(file, Accept::scene, log) : scene_of_audio_file(file);
  if (!scene) return scene.error();
  const auto performance = Performance::create(*scene, max_simd);
  if (!performance) return performance.error();

  DeviceOutput speakers((*performance)->mixer());
  speakers.open();
  while (!(*performance)->is_over()) {
    std::this_thread::sleep_for(kPollInterval);
    const DeviceStatus status = speakers.status();
    if (status.state == DeviceState::no_device) {
      return Error{to_text(file) + ": no sound device (" + status.reason + ")"};
    }
  }
  std::this_thread::sleep_for(kDrainTime);
  return {};
}

Result<void> check(const fs::path& file, std::ostream& out, std::ostream& log) {
  const Result<Scene> scene = load_and_warn(file, Accept::scene_or_bank, log);
  if (!scene) return scene.error();
  if (scene->bank.sounds.empty()) log << to_text(file) << ": warning: it has no sounds\n";
  out << to_text(file) << ": ok, " << events::counted(scene->bank.sounds.size(), "sound")
      << " from " << events::counted(scene->bank.audio_files.size(), "file");
  if (scene->timeline.frames > 0) out << ", " << events::counted(scene->timeline.plays, "play");
  out << '\n';
  return {};
}

Result<bool> diff(const fs::path& a, const fs::path& b, double tolerance, std::ostream& out) {
  const Result<AudioData> first = read_audio(a);
  if (!first) return first.error();
  const Result<AudioData> second = read_audio(b);
  if (!second) return second.error();
  const Comparison comparison = compare_audio(*first, *second, tolerance);
  out << comparison.description;
  return comparison.matches;
}

}  // namespace throng::tools
