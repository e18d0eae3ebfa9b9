#include "tools/info.hpp"

#include "events/parallel.hpp"
#include "events/wording.hpp"
#include "tools/audio_measure.hpp"
#include "tools/json_line.hpp"
#include "tools/progress.hpp"

#include <cmath>
#include <iomanip>
#include <map>
#include <mutex>
#include <ostream>
#include <sstream>

namespace throng::tools {
namespace {

using events::to_text;

double to_seconds(std::int64_t frames, const AudioInfo& info) {
  return static_cast<double>(frames) / info.sample_rate;
}

std::optional<double> peak_db(const Measurement& found) {
  return found.peak > 0 ? std::optional(20 * std::log10(double{found.peak})) : std::nullopt;
}

/// With no "-0".
double rounded(double value, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return std::round(value * scale) / scale + 0.0;
}

/// "1:02.500".
std::string to_time(std::int64_t frames, const AudioInfo& info) {
  const std::int64_t milliseconds = std::llround(1000 * to_seconds(frames, info));
  return to_clock_time(std::chrono::seconds(milliseconds / 1000)) + '.' +
         to_text(1000 + milliseconds % 1000).substr(1);
}

std::string describe_channels(int channels) {
  if (channels > 2) return to_text(channels) + " channels";
  return channels == 1 ? "mono" : "stereo";
}

std::string describe(const std::filesystem::path& file, const Measurement& found) {
  const AudioInfo& info = found.info;
  std::ostringstream text;
  text << std::fixed << std::setprecision(1) << to_text(file) << "\n  format    ";
  if (info.codec.find(info.container) == std::string::npos) text << info.container << ", ";
  text << info.codec << ", " << info.sample_rate << " Hz, " << describe_channels(info.channels)
       << "\n  length    " << to_time(info.frames, info) << ", "
       << events::counted(static_cast<std::size_t>(info.frames), "frame") << "\n  loop      ";
  if (info.loop) {
    text << to_time(info.loop->start, info) << " to " << to_time(info.loop->end, info)
         << ", frames " << info.loop->start << " to " << info.loop->end;
  } else {
    text << "none";
  }
  text << "\n  peak      ";
  if (const auto db = peak_db(found)) {
    text << rounded(*db, 1) << " dBFS";
  } else {
    text << "silent";
  }
  text << "\n  loudness  ";
  if (found.lufs) {
    text << rounded(*found.lufs, 1) << " LUFS";
    if (found.loudness_kind == LoudnessKind::momentary) text << " over 400 ms (too short to gate)";
  } else {
    text << "not measurable";
  }
  text << '\n';
  return text.str();
}

nlohmann::json to_json(std::optional<double> decibels) {
  return decibels ? nlohmann::json(rounded(*decibels, 2)) : nullptr;
}

std::string to_json(const std::filesystem::path& file, const Result<Measurement>& found) {
  JsonLine line;
  line.add("file", to_text(file));
  if (!found) return line.add("error", found.error().message).text();
  const AudioInfo& info = found->info;
  const bool is_integrated = found->loudness_kind == LoudnessKind::integrated;
  return line.add("container", info.container)
      .add("codec", info.codec)
      .add("sample_rate", info.sample_rate)
      .add("channels", info.channels)
      .add("frames", info.frames)
      .add("seconds", to_seconds(info.frames, info))
      .add("loop_start", info.loop ? nlohmann::json(info.loop->start) : nullptr)
      .add("loop_end", info.loop ? nlohmann::json(info.loop->end) : nullptr)
      .add("peak_db", to_json(peak_db(*found)))
      .add("loudness_lufs", to_json(found->lufs))
      .add("loudness_kind", is_integrated ? "integrated" : "momentary")
      .text();
}

}  // namespace

bool info(std::span<const std::filesystem::path> files, InfoForm form, std::ostream& out,
          std::ostream& log) {
  bool all_good = true;
  const auto print = [&](std::size_t index, const Result<Measurement>& found) {
    if (form == InfoForm::json) {
      out << "  " << to_json(files[index], found) << (index + 1 < files.size() ? ",\n" : "\n");
    } else if (found) {
      out << describe(files[index], *found);
    }
    out.flush();
    if (!found) log << found.error().message << '\n';
    all_good = all_good && found;
  };

  if (form == InfoForm::json) out << "[\n";
  std::mutex mutex;
  std::map<std::size_t, Result<Measurement>> early;
  std::size_t printed = 0;
  events::run_in_parallel(files.size(), 0, [&](std::size_t index) {
    Result<Measurement> found = measure_audio(files[index]);
    const std::scoped_lock lock(mutex);
    early.emplace(index, std::move(found));
    while (const auto next = early.extract(printed)) print(printed++, next.mapped());
  });
  if (form == InfoForm::json) out << "]\n";
  return all_good;
}

}  // namespace throng::tools
