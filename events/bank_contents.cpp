#include "events/bank_contents.hpp"

#include "events/bank_audio.hpp"
#include "events/bus_routes.hpp"
#include "events/effect_keys.hpp"
#include "events/snapshots.hpp"
#include "events/sound_keys.hpp"
#include "events/wording.hpp"

#include <algorithm>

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

LoadedSound complete_sound(const std::string& name, const SoundDraft& draft, const BankDraft& bank,
                           Problems& problems) {
  const std::string owner = title("sound", name);
  LoadedSound sound;
  sound.settings = complete_settings(draft, owner, bank.mixer.config.sample_rate, problems);
  sound.settings.name = name;
  if (draft.bus) {
    sound.bus = draft.bus->value;
    check_name(*draft.bus, owner, "bus", bank.buses, problems);
  }
  if (draft.group) {
    sound.group = draft.group->value;
    check_name(*draft.group, owner, "group", bank.groups, problems);
  }
  sound.sends = draft.sends.value_or(Sends{});
  for (const SendDraft& send : sound.sends) {
    check_name(send.bus, owner + ": sends", "bus", bank.buses, problems);
  }
  if (!draft.names_a_file) {
    problems.add(draft.place, owner + ": it has no file; add file = \"NAME.wav\"");
  }
  return sound;
}

}  // namespace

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
  for (const auto& [name, sound] : draft.sounds) {
    bank.sounds.push_back(complete_sound(name, sound, draft, problems));
  }
  load_audio(draft.sounds, bank, context, problems);
  return bank;
}

Result<void> add_bank(const BankContents& bank, Mixer& mixer) {
  // Only buses and snapshots can fail, so they go first.
  BusChanges buses(mixer);
  Result<void> added = buses.add(bank.buses);
  if (added) added = add_snapshots(bank.snapshots, mixer);
  if (!added) {
    buses.undo();
    return Error{to_text(bank.file) + ": " + added.error().message};
  }
  for (const GroupSettings& group : bank.groups) mixer.add_group(group);
  for (const LoadedSound& sound : bank.sounds) {
    SoundSettings settings = sound.settings;
    settings.bus = mixer.find_bus(sound.bus);
    if (!sound.group.empty()) settings.group = mixer.find_group(sound.group);
    settings.sends = find_sends(sound.sends, mixer);
    mixer.add_sound(sound.clip, settings);
  }
  return {};
}

}  // namespace throng::events
