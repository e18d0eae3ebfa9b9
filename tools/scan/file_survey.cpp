#include "tools/scan/file_survey.hpp"

#include "events/parallel.hpp"
#include "events/wording.hpp"
#include "tools/audio_measure.hpp"
#include "tools/scan/audio_folder.hpp"

#include <map>
#include <set>
#include <system_error>

namespace throng::tools {
namespace {

namespace fs = std::filesystem;

/// From the bank to the folder. As the user spelt them if that leads there, since the target of a
/// link may be elsewhere on the next machine.
fs::path way_to(const fs::path& folder, const fs::path& bank_file) {
  std::error_code ignored;
  const fs::path from = fs::absolute(bank_file, ignored).parent_path();
  const fs::path to = fs::absolute(folder, ignored);
  fs::path way = to.lexically_normal().lexically_relative(from.lexically_normal());
  if (way.empty() || !fs::equivalent(from / way, to, ignored))
    way = fs::relative(to, from, ignored);
  return way.empty() ? to : way;
}

/// Tells apart files, however their paths are spelt.
class FileIndex {
 public:
  explicit FileIndex(std::vector<SurveyedFile>& files) : files_(files) {}

  /// Adds it unless it is there.
  std::size_t add(SurveyedFile file) {
    std::error_code error;
    fs::path real = fs::canonical(file.path, error);
    if (error) real = file.path.lexically_normal();
    const auto [entry, is_new] = indices_.try_emplace(real.native(), files_.size());
    if (is_new) files_.push_back(std::move(file));
    return entry->second;
  }

 private:
  std::vector<SurveyedFile>& files_;
  std::map<fs::path::string_type, std::size_t> indices_;
};

void hash(SurveyedFile& file) {
  const Result<ContentHash> content = hash_file(file.path);
  if (content) file.content = *content;
  if (!content) file.error = content.error();
}

void decode(SurveyedFile& file) {
  const Result<Clip> clip = load_clip(file.path, {.stream = true});
  const Result<void> whole = clip ? verify_audio(file.path) : clip.error();
  if (whole) file.duration = clip->duration();
  if (!whole) file.error = whole.error();
}

/// Takes the hash in the file's own place in the list. If a file was added to the list or removed
/// by hand, its hash may be in another.
void recall(const ScannedSound& sound, std::size_t index, const std::set<ContentHash>& present,
            SurveyedUse& use) {
  const std::string& path = sound.files[index].written;
  use.digits = index < sound.hashes.size() ? sound.hashes[index] : std::string(kNoHash);
  use.content = read_hash(use.digits, path);
  for (const std::string& digits : sound.hashes) {
    if (use.content && present.contains(*use.content)) return;
    const std::optional<ContentHash> content = read_hash(digits, path);
    if (!content || !present.contains(*content)) continue;
    use.digits = digits;
    use.content = content;
  }
}

void follow(const ScannedBank& bank, FileSurvey& survey) {
  std::vector<FileState> states;
  std::set<ContentHash> present;
  for (const SurveyedFile& file : survey.files) {
    states.push_back({events::to_text(file.path.filename()), file.content});
    if (file.content) present.insert(*file.content);
  }
  std::vector<FileUse> uses;
  for (const ScannedSound& sound : bank.sounds) {
    for (std::size_t i = 0; i < sound.files.size(); ++i) {
      SurveyedUse& use = survey.uses[uses.size()];
      recall(sound, i, present, use);
      // A file that is only locked or forbidden has not gone anywhere.
      std::error_code ignored;
      const SurveyedFile& file = survey.files[use.file];
      const bool is_unknown =
          file.error && fs::status(file.path, ignored).type() != fs::file_type::not_found;
      uses.push_back({use.file, is_unknown ? std::nullopt : use.content});
    }
  }
  const std::vector<std::size_t> destinations = follow_moves(uses, states);
  for (std::size_t i = 0; i < uses.size(); ++i) {
    survey.uses[i].has_moved = destinations[i] != uses[i].file;
    survey.uses[i].file = destinations[i];
  }
}

}  // namespace

Result<FileSurvey> survey_files(const fs::path& folder, const fs::path& bank_file,
                                const ScannedBank& bank, std::ostream& log) {
  const Result<std::vector<fs::path>> listed = list_audio_files(folder, log);
  if (!listed) return listed.error();

  FileSurvey survey;
  std::vector<SurveyedFile>& files = survey.files;
  FileIndex index(files);
  const fs::path way = way_to(folder, bank_file);
  for (const fs::path& path : *listed) {
    index.add({folder / path, to_bank_path(way == "." ? path : way / path), path});
  }
  for (const ScannedSound& sound : bank.sounds) {
    for (const NamedFile& file : sound.files) {
      survey.uses.push_back({index.add({file.path, file.written})});
    }
  }
  events::run_in_parallel(files.size(), 0, [&](std::size_t i) { hash(files[i]); });
  follow(bank, survey);

  std::vector<bool> has_changed(files.size());
  for (const SurveyedUse& use : survey.uses) {
    files[use.file].is_used = true;
    if (use.content != files[use.file].content) has_changed[use.file] = true;
  }
  events::run_in_parallel(files.size(), 0, [&](std::size_t i) {
    if (files[i].content && (has_changed[i] || !files[i].is_used)) decode(files[i]);
  });
  return survey;
}

}  // namespace throng::tools
