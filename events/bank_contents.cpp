#include "events/bank_contents.hpp"

#include "events/bank_audio.hpp"
#include "events/bank_events.hpp"
#include "events/bus_routes.hpp"
#include "events/effect_keys.hpp"
#include "events/snapshots.hpp"
#include "events/sound_layers.hpp"
#include "events/sound_recipe.hpp"
#include "events/wording.hpp"

#include <algorithm>
#include <system_error>

namespace throng::events {
namespace {

/// If the file sets only one of the two voice counts, the other makes way for it.
MixerConfig complete_config(const BankDraft& draft, Problems& problems) {
  MixerConfig config = draft.mixer.config;
  const auto& real = draft.mixer.max_voices;
  const auto& tracked = draft.mixer.max_tracked;
  if (real) config.max_voices = real->value;
  config.max_tracked = tracked ? tracked->value : std::max(config.max_tracked, config.max_voices);
  if (!real) config.max_voices = std::min(config.max_voices, config.max_tracked);
  if (config.max_tracked < config.max_voices) {
    problems.add(tracked->place, "mixer: max_tracked is " + to_text(config.max_tracked) +
                                     "; use at least max_voices, which is " +
                                     to_text(config.max_voices));
  }
  config.max_buses = std::max(config.max_buses, static_cast<int>(draft.buses.size()));
  return config;
}

void check_load_groups(const BankContents& bank, Problems& problems) {
  ByName<bool> known;
  for (const LoadedSound& sound : bank.sounds) known.try_emplace(sound.load_group);
  known.erase("");
  for (const std::string& name : *bank.options.load_groups) {
    if (known.contains(name)) continue;
    problems.add({}, "the game asks for " + title("load group", name) + ", which no sound is in; " +
                         suggest_name(problems, name, "give a sound that load_group", known));
  }
}

void complete_audio(BankContents& bank, LoadContext& context, Problems& problems) {
  bank.options = context.options;
  load_audio(bank, context, problems);
  check_times(bank, problems);
  bank.stamps.insert(bank.stamps.end(), context.stamps.begin(), context.stamps.end());
}

}  // namespace

LoadedSound& declare_sound(BankContents& bank, const std::string& name) {
  bank.sound_index.emplace(hash_name(name), bank.sounds.size());
  LoadedSound& sound = bank.sounds.emplace_back();
  sound.settings.name = name;
  return sound;
}

std::size_t sound_number(const BankContents& bank, std::string_view name) {
  for (auto [entry, end] = bank.sound_index.equal_range(hash_name(name)); entry != end; ++entry) {
    if (bank.sounds[entry->second].settings.name == name) return entry->second;
  }
  return kNoIndex;
}

BankContents complete_bank(BankDraft& draft, LoadContext& context, Problems& problems) {
  declare_standard_buses(draft.buses);
  BankContents bank;
  bank.file = problems.files().front();
  bank.config = complete_config(draft, problems);
  const std::size_t before = problems.count();
  bank.buses = order_buses(draft.buses, problems);
  if (problems.count() == before) check_routes(draft.buses, problems);
  for (const auto& [name, bus] : draft.buses) {
    check_effects(bus, title("bus", name), bank.config.sample_rate, problems);
  }
  complete_snapshots(draft, problems);
  bank.snapshots = draft.snapshots;
  for (const auto& [name, group] : draft.groups) {
    bank.groups.emplace_back(group.settings).name = name;
  }
  complete_sounds(draft, bank, problems);
  complete_events(draft, bank, problems);
  bank.music = complete_music(draft, problems);
  for (const auto& [name, track] : bank.music.tracks) {
    bank.tags.insert(bank.tags.end(), track.tags.begin(), track.tags.end());
  }
  check_speech(draft, problems);
  bank.speech = draft.speech;

  std::error_code ignored;
  bank.folder =
      context.previous ? context.previous->folder : std::filesystem::current_path(ignored);
  bank.text_files = problems.files();
  complete_audio(bank, context, problems);
  // An edit may well empty a group that is loaded.
  if (bank.options.load_groups && !context.is_reload) check_load_groups(bank, problems);
  return bank;
}

Result<SharedContents> load_contents(const std::filesystem::path& file, LoadContext& context) {
  Problems problems;
  BankDraft draft;
  if (!read_bank_file(file, context.source_of(file), draft, problems)) return problems.to_error();
  auto bank = std::make_shared<const BankContents>(complete_bank(draft, context, problems));
  if (problems.count() > 0) return problems.to_error();
  return bank;
}

Result<SharedContents> load_audio_again(LoadContext& context, bool rereads) {
  auto bank = std::make_shared<BankContents>(*context.previous);
  if (rereads) {
    for (LoadedSound& sound : bank->sounds) sound.takes.clear();
  }
  Problems problems;
  for (const std::filesystem::path& file : bank->text_files) problems.add_file(file);
  complete_audio(*bank, context, problems);
  if (problems.count() > 0) return problems.to_error();
  // Of two stamps of a file, the older one shows that some sound lacks an edit.
  std::ranges::stable_sort(bank->stamps, {}, &FileStamp::path);
  const auto repeats = std::ranges::unique(bank->stamps, {}, &FileStamp::path);
  bank->stamps.erase(repeats.begin(), repeats.end());
  return SharedContents(std::move(bank));
}

Result<void> add_bank(const BankContents& bank, Mixer& mixer) {
  // Only buses and snapshots can fail, so they go first.
  ByName<Snapshot> earlier;
  for (const auto& entry : bank.snapshots)
    earlier.emplace(entry.first, mixer.find_snapshot(entry.first));
  BusChanges buses(mixer);
  const auto added = add_mix(bank.file, buses, bank.buses, bank.snapshots, mixer);
  if (!added) return added.error();
  // One that has lost its name could not be stopped, and would use up a place.
  for (const auto& [name, old] : earlier) {
    if (const float amount = mixer.amount(old); amount > 0) {
      mixer.set_amount(added->at(name), amount, bank.snapshots.at(name).settings.fade_out);
    }
    mixer.remove_snapshot(old);
  }
  for (const GroupSettings& group : bank.groups) mixer.add_group(group);
  for (const LoadedSound& sound : bank.sounds) {
    if (!sound.is_loaded) continue;
    LayeredSound recipe = make_recipe(bank, sound, {}, Bus::sfx, mixer);
    recipe.whole.group = mixer.find_group(sound.group);
    mixer.add_sound(recipe);
  }
  return {};
}

Result<ByName<Snapshot>> add_mix(const std::filesystem::path& file, BusChanges& changes,
                                 const BusList& buses, const ByName<SnapshotDraft>& snapshots,
                                 Mixer& mixer) {
  const Result<void> done = changes.add(buses);
  Result<ByName<Snapshot>> added = done ? add_snapshots(snapshots, mixer) : done.error();
  if (added) return added;
  changes.undo();
  return Error{to_text(file) + ": " + added.error().message};
}

}  // namespace throng::events
