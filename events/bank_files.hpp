#pragma once

#include "events/bank_draft.hpp"
#include "events/load_context.hpp"

#include <throng/background_loader.hpp>

#include <filesystem>
#include <map>
#include <utility>
#include <vector>

namespace throng::events {

/// The audio files of a bank's sounds, which load in parallel from the moment that it is made.
class BankFiles {
 public:
  /// The sounds must outlive it.
  BankFiles(const ByName<SoundDraft>& sounds, LoadContext& context);

  /// Moves the context's progress up to `share`. False if the loading was abandoned.
  bool wait(double share) const;
  /// For one of the sounds that has a file, after `wait`.
  const Result<Clip>& clip_of(const SoundDraft& sound) const;
  /// Each file once, however it is spelt.
  std::vector<std::filesystem::path> paths() const;

 private:
  struct File {
    AudioSource source;
    /// By `stream` and `mono`.
    std::map<std::pair<bool, bool>, BackgroundLoader::Ticket> tickets{};
  };

  File& find(const std::filesystem::path& path);

  LoadContext& context_;
  BackgroundLoader loader_;
  std::map<std::filesystem::path, File> files_;
  std::map<const SoundDraft*, const File*> file_of_sound_;
};

}  // namespace throng::events
