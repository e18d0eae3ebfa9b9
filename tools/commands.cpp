#include "tools/commands.hpp"

#include "events/wording.hpp"
#include "tools/interruption.hpp"
#include "tools/performance.hpp"
#include "tools/progress.hpp"

#include <throng/wav_writer.hpp>

#include <ostream>
#include <system_error>

namespace throng::tools {
namespace {

namespace fs = std::filesystem;
using events::to_text;

/// Polling takes a lock, which would be most of the cost of very small blocks.
constexpr std::int64_t kUpdateFrames = 4096;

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
Result<void> commit(WavWriter& wav, std::optional<StagedFile>& json, Report& report) {
  Result<void> done = report.check_streams();
  if (done) done = wav.finish();
  if (done && json) done = report.write_json(*json);
  if (done && json) done = json->finish();
  if (done) done = wav.commit();
  if (done && json) done = json->commit();
  return done;
}

Result<void> perform(Performance& performance, std::int64_t frames, WavWriter& wav,
                     const RenderOptions& options, const DeferredInterruption& interruption,
                     std::ostream& log) {
  ProgressLine progress(options.shows_progress ? &log : nullptr, "rendering");
  std::int64_t rendered = 0;
  std::int64_t updated = 0;
  const auto write = [&](std::span<const float> block) -> Result<void> {
    if (interruption.is_waiting()) return Error{"interrupted"};
    rendered += std::ssize(block) / performance.mixer().config().channels;
    if (rendered - updated >= kUpdateFrames) {
      updated = rendered;
      progress.update(static_cast<double>(rendered) / static_cast<double>(frames));
      Result<void> streams = performance.update_report().check_streams();
      if (!streams) return streams;
    }
    return wav.write(block);
  };
  const Result<void> done =
      render_offline(performance.mixer(), frames, write, options.block_frames);
  return done ? performance.finish() : done;
}

}  // namespace

Result<void> render(const RenderOptions& options, std::ostream& log) {
  const Result<Scene> scene = load_scene(options.scene, Purpose::perform, log);
  if (!scene) return scene.error();
  if (Result<void> checked = check_outputs(options, *scene); !checked) return checked;
  const auto performance =
      Performance::create(*scene, {.max_simd = options.max_simd,
                                   .frames_between_updates = kUpdateFrames + options.block_frames,
                                   .detail = options.report ? Detail::plays : Detail::totals});
  if (!performance) return performance.error();
  Mixer& mixer = (*performance)->mixer();

  const DeferredInterruption interruption;
  auto wav = WavWriter::create(options.output, mixer.config().sample_rate, mixer.config().channels);
  if (!wav) return wav.error();
  std::optional<StagedFile> json;
  if (options.report) {
    Result<StagedFile> staged = StagedFile::create(*options.report);
    if (!staged) return staged.error();
    json = std::move(*staged);
  }

  Result<void> done =
      perform(**performance, scene->timeline.frames, *wav, options, interruption, log);
  if (!done) return done;
  Report& report = (*performance)->update_report();
  done = commit(*wav, json, report);
  if (!done) return done;
  log << to_text(options.output) << ": " << report.summary() << ", mixed with "
      << to_string(mixer.config().max_simd) << '\n';
  return {};
}

Result<void> check(const fs::path& file, std::ostream& out, std::ostream& log) {
  const Result<Scene> scene = load_scene(file, Purpose::check, log);
  if (!scene) return scene.error();
  if (scene->bank.sounds.empty()) log << to_text(file) << ": warning: it has no sounds\n";
  out << to_text(file) << ": ok, " << events::counted(scene->bank.sounds.size(), "sound")
      << " from " << events::counted(scene->bank.audio_files.size(), "file");
  if (scene->timeline.frames > 0) out << ", " << events::counted(scene->timeline.plays, "play");
  out << '\n';
  return {};
}

Result<bool> diff(const fs::path& a, const fs::path& b, double tolerance, std::ostream& out) {
  Result<AudioReader> first = AudioReader::open(a);
  if (!first) return first.error();
  Result<AudioReader> second = AudioReader::open(b);
  if (!second) return second.error();
  const Result<Comparison> comparison = compare_audio(*first, *second, tolerance);
  if (!comparison) return comparison.error();
  out << comparison->description;
  return comparison->matches;
}

}  // namespace throng::tools
