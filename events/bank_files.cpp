#include "events/bank_files.hpp"

#include <system_error>

namespace throng::events {
namespace {

/// How soon progress shows, and abandoning is noticed.
constexpr Seconds kWatchInterval{0.005};

}  // namespace

BankFiles::BankFiles(LoadContext& context)
    : context_(context), loader_(context.options.max_threads) {
  if (context.previous == nullptr) return;
  for (const LoadedSound& sound : context.previous->sounds) {
    for (const Take& take : sound.takes) {
      if (take.is_converted) continue;
      earlier_takes_[{take.file->key.native(), {sound.audio.stream, sound.audio.mono}}] = &take;
    }
  }
}

BankFiles::File& BankFiles::find(const std::filesystem::path& path) {
  File*& known = by_spelling_[path.native()];
  if (known != nullptr) return *known;
  std::error_code error;
  std::filesystem::path key = context_.options.find_file
                                  ? path.lexically_normal()
                                  : std::filesystem::canonical(context_.folder / path, error);
  if (error) key = path;
  auto found = files_.find(key.native());
  if (found == files_.end()) {
    AudioSource source = context_.source_of(path);
    auto version = std::make_shared<const FileVersion>(FileVersion{key, context_.stamps.back()});
    found = files_.emplace(key.native(), File{std::move(source), std::move(version)}).first;
  }
  known = &found->second;
  return *known;
}

bool BankFiles::is_same(const File& file, const FileVersion& earlier) const {
  const auto& [key, stamp] = *file.version;
  if (stamp.path.empty() && context_.is_reload) return false;
  return key.native() == earlier.key.native() && stamp.size == earlier.stamp.size &&
         stamp.written == earlier.stamp.written;
}

void BankFiles::request(File& file, const AudioDraft& sound) {
  const Form form{sound.stream, sound.mono};
  if (file.forms.contains(form)) return;
  const auto earlier = earlier_takes_.find({file.version->key.native(), form});
  if (earlier != earlier_takes_.end() && is_same(file, *earlier->second->file)) {
    file.forms.emplace(form, Result<Clip>(earlier->second->clip));
    return;
  }
  const LoadOptions how{
      .mono = sound.mono, .stream = sound.stream, .codecs = context_.options.codecs};
  file.forms.emplace(form, loader_.add(file.source, how));
}

bool BankFiles::wait(double share) const {
  while (!context_.is_abandoned) {
    const LoadProgress progress = loader_.wait_for(kWatchInterval);
    context_.progress = share * progress.fraction;
    if (progress.done()) return true;
  }
  return false;
}

const Result<Clip>& BankFiles::clip_of(const File& file, const AudioDraft& sound) const {
  const auto clip_in = [&](bool mono) -> const Result<Clip>& {
    const auto& form = file.forms.at({sound.stream, mono});
    const auto* kept = std::get_if<Result<Clip>>(&form);
    return kept != nullptr ? *kept : loader_.wait(std::get<BackgroundLoader::Ticket>(form));
  };
  // A file that is mono anyway is held once, whether or not its sounds ask for that.
  if (sound.mono && file.forms.contains({sound.stream, false})) {
    const Result<Clip>& clip = clip_in(false);
    if (clip && clip->format().channels == 1) return clip;
  }
  return clip_in(sound.mono);
}

std::vector<std::filesystem::path> BankFiles::paths() const {
  std::vector<std::filesystem::path> paths;
  paths.reserve(files_.size());
  for (const auto& entry : files_) paths.push_back(entry.second.version->key);
  return paths;
}

}  // namespace throng::events
