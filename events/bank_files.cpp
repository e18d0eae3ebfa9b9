#include "events/bank_files.hpp"

#include <system_error>

namespace throng::events {
namespace {

/// How soon progress shows, and abandoning is noticed.
constexpr Seconds kWatchInterval{0.005};

}  // namespace

BankFiles::BankFiles(const ByName<SoundDraft>& sounds, LoadContext& context)
    : context_(context), loader_(context.options.max_threads) {
  for (const auto& [name, sound] : sounds) {
    if (!sound.file || context.is_abandoned) continue;
    File& file = find(sound.file->value);
    file_of_sound_[&sound] = &file;
    const auto [ticket, is_new] = file.tickets.try_emplace({sound.stream, sound.mono});
    if (!is_new) continue;
    ticket->second =
        loader_.add(file.source,
                    {.mono = sound.mono, .stream = sound.stream, .codecs = context.options.codecs});
  }
}

BankFiles::File& BankFiles::find(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::path key = context_.options.find_file ? path.lexically_normal()
                                                         : std::filesystem::canonical(path, error);
  if (error) key = path;
  const auto found = files_.find(key);
  if (found != files_.end()) return found->second;
  return files_.emplace(std::move(key), File{context_.source_of(path)}).first->second;
}

bool BankFiles::wait(double share) const {
  while (!context_.is_abandoned) {
    const LoadProgress progress = loader_.wait_for(kWatchInterval);
    context_.progress = share * progress.fraction;
    if (progress.done()) return true;
  }
  return false;
}

const Result<Clip>& BankFiles::clip_of(const SoundDraft& sound) const {
  const auto& tickets = file_of_sound_.at(&sound)->tickets;
  // A file that is mono anyway is held once, whether or not its sounds ask for that.
  if (const auto unfolded = tickets.find({sound.stream, false}); unfolded != tickets.end()) {
    const Result<Clip>& clip = loader_.wait(unfolded->second);
    if (clip && clip->format().channels == 1) return clip;
  }
  return loader_.wait(tickets.at({sound.stream, sound.mono}));
}

std::vector<std::filesystem::path> BankFiles::paths() const {
  std::vector<std::filesystem::path> paths;
  paths.reserve(files_.size());
  for (const auto& entry : files_) paths.push_back(entry.first);
  return paths;
}

}  // namespace throng::events
