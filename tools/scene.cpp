#include "tools/scene.hpp"

#include "events/parallel.hpp"
#include "events/wording.hpp"
#include "tools/audio_measure.hpp"

#include <throng/audio_file.hpp>

#include <limits>
#include <map>
#include <ostream>
#include <utility>

namespace throng::tools {
namespace {

using events::Field;

constexpr Range<double> kSecondsRange{0.001, kMaxSceneSeconds};
constexpr Range<std::int64_t> kSeedRange{0, std::numeric_limits<std::int64_t>::max()};
constexpr double kEndlessSeconds = 1e12;

struct SceneDraft {
  events::BankDraft bank;
  /// False if a bank file could not be read, so that its names are unknown.
  bool has_whole_bank = true;
  double seconds = kMaxSceneSeconds;
  Cast cast;
  std::vector<Cue> cues;
};

void take_in_bank(const Field& field, SceneDraft& scene) {
  std::optional<events::Located<std::filesystem::path>> file;
  field.read(file);
  scene.has_whole_bank = file && events::read_bank_file(file->value, file->value, scene.bank,
                                                        field.problems(), file->place);
}

constexpr events::Key<SceneDraft> kSceneKeys[] = {
    {"bank", take_in_bank},
    {"seconds", [](auto& f, auto& s) { f.read(s.seconds, kSecondsRange); }},
    {"seed", [](auto& f, auto& s) { f.read(s.bank.mixer.config.seed, kSeedRange); }},
    {"listener", [](auto& f, auto& s) { read_listeners(f, s.cast); }},
    {"emitter", [](auto& f, auto& s) { read_emitters(f, s.cast); }},
    {"cue", [](auto& f, auto& s) { read_cues(f, s.cues); }},
};

/// True if the file has any key of a scene.
bool read_top_level(const events::Table& root, SceneDraft& scene, events::Problems& problems) {
  // The scene's own keys go first, so that its tables adjust the bank that it takes in.
  std::vector<const events::Node*> others;
  for (const events::Node& node : root.entries) {
    if (!read_key(Field(node, {}, problems), kSceneKeys, scene)) others.push_back(&node);
  }
  std::vector<std::string_view> known = events::names_of(kSceneKeys);
  for (const auto& key : events::bank_keys()) known.push_back(key.name);
  for (const events::Node* node : others) {
    const Field field(*node, {}, problems);
    if (!read_key(field, events::bank_keys(), scene.bank)) field.reject_key(known);
  }
  return others.size() < root.entries.size();
}

/// Loading a stream reads only its start.
void verify_streams(const events::BankContents& bank, events::Problems& problems) {
  using Uses = std::vector<events::Located<std::string_view>>;
  std::map<std::filesystem::path, Uses> sounds_by_file;
  for (const events::LoadedSound& sound : bank.sounds) {
    for (std::size_t i = 0; i < sound.takes.size(); ++i) {
      if (!sound.takes[i].clip.is_stream()) continue;
      const auto& [file, place] = sound.audio.files[i];
      sounds_by_file[file].push_back({sound.settings.name, place});
    }
  }
  const std::vector<std::pair<std::filesystem::path, Uses>> files(sounds_by_file.begin(),
                                                                  sounds_by_file.end());
  std::vector<Result<void>> results(files.size());
  events::run_in_parallel(files.size(), 0,
                          [&](std::size_t i) { results[i] = verify_audio(files[i].first); });
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (results[i]) continue;
    for (const auto& [name, place] : files[i].second) {
      problems.add(place, events::title("sound", name) + ": " + results[i].error().message);
    }
  }
}

}  // namespace

Result<Scene> load_scene(const std::filesystem::path& file, Purpose purpose, std::ostream& log) {
  events::Problems problems;
  const std::optional<events::Node> document = events::read_document(file, file, problems);
  if (!document) return problems.to_error();

  const auto& root = *document->as<events::Table>();
  SceneDraft draft;
  const bool is_scene = read_top_level(root, draft, problems) || purpose == Purpose::perform;
  if (is_scene && root.find("seconds") == nullptr) {
    problems.add(document->place, "a scene needs a length; add seconds = 4 above the first table");
  }
  if (!draft.has_whole_bank) return problems.to_error();

  Scene scene;
  events::LoadContext context;
  scene.bank = events::complete_bank(draft.bank, context, problems);
  if (purpose == Purpose::check) verify_streams(scene.bank, problems);
  complete_cast(draft.cast, problems);
  scene.timeline = bind_cues(std::move(draft.cues), std::move(draft.cast), draft.bank, problems);
  bind_to_bank(scene.timeline, draft.bank, scene.bank, problems);
  scene.timeline.frames = is_scene ? to_frame(draft.seconds, scene.bank.config.sample_rate) : 0;
  schedule(scene.timeline, scene.bank.config, problems);
  if (problems.count() > 0) return problems.to_error();

  for (const std::string& warning : scene.timeline.warnings) log << warning << '\n';
  scene.inputs = scene.bank.audio_files;
  scene.inputs.insert(scene.inputs.end(), problems.files().begin(), problems.files().end());
  return scene;
}

Result<Scene> scene_of_audio_file(const std::filesystem::path& file, bool loop) {
  const Result<Clip> clip = load_clip(file, {.stream = true});
  if (!clip) return clip.error();

  Scene scene;
  events::LoadedSound& sound = events::declare_sound(scene.bank, events::to_text(file.stem()));
  sound.takes.push_back({.clip = *clip});
  sound.layers.push_back({.settings = {.loop = loop}, .bus = "master"});
  sound.is_loaded = true;

  Timeline& timeline = scene.timeline;
  timeline.frames =
      to_frame(loop ? kEndlessSeconds : clip->duration().count(), scene.bank.config.sample_rate) +
      1;
  timeline.cues.emplace_back().target = {sound.settings.name, {}};
  events::Problems none;
  complete_cast(timeline.cast, none);
  schedule(timeline, scene.bank.config, none);
  return scene;
}

std::vector<events::KeyList> list_scene_keys() {
  std::vector<events::KeyList> lists = list_cue_keys();
  for (const events::KeyList& list : list_cast_keys()) lists.push_back(list);
  lists.push_back({"Scene", events::names_of(kSceneKeys)});
  return lists;
}

}  // namespace throng::tools
