#pragma once

#include "events/bank_contents.hpp"

#include <throng/background_loader.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

namespace throng::events {

/// The audio files of a bank's sounds, which load in parallel from the moment of their request.
class BankFiles {
 public:
  /// `stream` and `mono`.
  using Form = std::pair<bool, bool>;

  struct File {
    AudioSource source;
    std::shared_ptr<const FileVersion> version;
    /// Being decoded, or kept from the earlier bank.
    std::map<Form, std::variant<BackgroundLoader::Ticket, Result<Clip>>> forms{};
  };

  explicit BankFiles(LoadContext& context);

  /// The same however the path is spelt.
  File& find(const std::filesystem::path& path);
  /// True if the file is still what an earlier take was made of.
  bool is_same(const File& file, const FileVersion& earlier) const;
  void request(File& file, const AudioDraft& sound);

  /// Moves the context's progress up to `share`. False if the loading was abandoned.
  bool wait(double share) const;
  /// For what has been requested, after `wait`.
  const Result<Clip>& clip_of(const File& file, const AudioDraft& sound) const;
  /// Each file once.
  std::vector<std::filesystem::path> paths() const;

 private:
  using PathText = std::filesystem::path::string_type;

  LoadContext& context_;
  BackgroundLoader loader_;
  std::map<PathText, File> files_;
  /// Spares asking the file system about a path again.
  std::unordered_map<PathText, File*> by_spelling_;
  std::map<std::pair<PathText, Form>, const Take*> earlier_takes_;
};

}  // namespace throng::events
