#include "events/clip_loader.hpp"

#include "events/wording.hpp"

#include <throng/audio_file.hpp>

#include <system_error>

namespace throng::events {
namespace {

/// The sound's loop points, completed by the file's own.
Result<LoopRegion> loop_of(const SoundDraft& sound, const Clip& clip) {
  LoopRegion loop = clip.format().loop.value_or(LoopRegion{0, clip.frames()});
  if (sound.loop_start) loop.start = sound.loop_start->value;
  if (sound.loop_end) loop.end = sound.loop_end->value;
  if (loop.end > clip.frames()) {
    return Error{"loop_end is " + to_text(loop.end) + ", but the file has " +
                 to_text(clip.frames()) + " frames; use no more than that"};
  }
  if (loop.start >= loop.end) {
    return Error{"the loop from frame " + to_text(loop.start) + " to " + to_text(loop.end) +
                 " is empty; loop_start must be less than loop_end"};
  }
  return loop;
}

}  // namespace

std::optional<SoundAudio> ClipLoader::load(const std::string& owner, const SoundDraft& sound) {
  const auto fail = [&](Place place, const Error& error) {
    problems_.add(place, owner + ": " + error.message);
    return std::nullopt;
  };
  const Result<Clip>& original = load_once(sound.file->value);
  if (!original) return fail(sound.file->place, original.error());

  SoundAudio audio{*original, std::nullopt};
  if (const auto& point = sound.loop_end ? sound.loop_end : sound.loop_start) {
    const Result<LoopRegion> loop = loop_of(sound, *original);
    if (!loop) return fail(point->place, loop.error());
    audio.loop = *loop;
  }
  if (!sound.max_sample_rate || original->format().sample_rate <= *sound.max_sample_rate) {
    return audio;
  }

  // The converter must be told of a loop, even of the whole file, to keep its seam clean.
  if (sound.settings.loop && !audio.loop) audio.loop = *loop_of(sound, *original);
  const Result<Clip>& converted = convert_once(original, *sound.max_sample_rate, audio.loop);
  if (!converted) return fail(sound.file->place, converted.error());
  return SoundAudio{*converted, std::nullopt};
}

std::vector<std::filesystem::path> ClipLoader::files() const {
  std::vector<std::filesystem::path> paths;
  paths.reserve(originals_.size());
  for (const auto& entry : originals_) paths.push_back(entry.first);
  return paths;
}

const Result<Clip>& ClipLoader::load_once(const std::filesystem::path& file) {
  std::error_code error;
  std::filesystem::path key = std::filesystem::canonical(file, error);
  if (error) key = file;
  auto found = originals_.find(key);
  if (found == originals_.end()) found = originals_.emplace(key, load_clip(file)).first;
  return found->second;
}

const Result<Clip>& ClipLoader::convert_once(const Result<Clip>& original, int sample_rate,
                                             std::optional<LoopRegion> loop) {
  const LoopRegion region = loop.value_or(LoopRegion{});
  const decltype(conversions_)::key_type key{&original, sample_rate, region.start, region.end};
  auto found = conversions_.find(key);
  if (found == conversions_.end()) {
    found = conversions_.emplace(key, original->converted(sample_rate, loop)).first;
  }
  return found->second;
}

}  // namespace throng::events
