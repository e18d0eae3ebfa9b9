#include "events/director/bank_in_mixer.hpp"

#include "events/overrides.hpp"
#include "events/sound_recipe.hpp"

namespace throng::events {
namespace {

constexpr Seconds kOrphanFade{0.1};

Overrides overrides_for(Role role) { return {.loop = role == Role::looping_music}; }
Bus bus_for(Role role) { return role == Role::dialogue ? Bus::dialogue : Bus::music; }

/// `kNoIndex` unless it is loaded.
std::size_t loaded_number(const BankContents& bank, std::string_view name) {
  const std::size_t number = sound_number(bank, name);
  return number != kNoIndex && bank.sounds[number].is_loaded ? number : kNoIndex;
}

std::vector<Clip> clips_of(const BankContents& bank, const LoadedSound& sound) {
  std::vector<Clip> clips;
  for (const SoundLayer& layer : sound.layers) {
    for (const Take& take : bank.sounds[layer.source].takes) clips.push_back(take.clip);
  }
  return clips;
}

}  // namespace

LayeredSound recipe_in_role(const BankContents& bank, std::string_view name, Role role,
                            const Mixer& mixer) {
  const std::size_t number = loaded_number(bank, name);
  if (number == kNoIndex) return {};
  return make_recipe(bank, bank.sounds[number], overrides_for(role), bus_for(role), mixer);
}

void remove_from(Mixer& mixer, Origins& origins, const Leftovers& leftovers) {
  for (const Sound loop : leftovers.loops) {
    if (mixer.is_playing(loop)) mixer.stop(loop, kOrphanFade);
  }
  for (const Sound sound : leftovers.sounds) {
    mixer.remove_sound(sound);
    origins.retire(sound);
  }
  for (const Group group : leftovers.groups) mixer.remove_group(group);
  for (const Snapshot snapshot : leftovers.snapshots) mixer.remove_snapshot(snapshot);
}

ByName<SnapshotDraft> BankInMixer::changed_snapshots(const BankContents& next) const {
  ByName<SnapshotDraft> changed;
  for (const auto& [name, draft] : next.snapshots) {
    const bool is_same =
        snapshots_.contains(name) && contents_->snapshots.at(name).digest == draft.digest;
    if (!is_same) changed.emplace(name, draft);
  }
  return changed;
}

Leftovers BankInMixer::update(SharedContents next, const ByName<Snapshot>& snapshots) {
  const SharedContents earlier = std::exchange(contents_, std::move(next));
  for (const auto& [name, snapshot] : snapshots) {
    const auto old = snapshots_.find(name);
    if (old == snapshots_.end() || mixer_.amount(old->second) == 0) continue;
    // It comes in as the old one fades out.
    mixer_.set_amount(snapshot, mixer_.amount(old->second),
                      earlier->snapshots.at(name).settings.fade_out);
  }
  Leftovers leftovers;
  update_snapshots(snapshots, leftovers);
  update_groups(leftovers);

  ++round_;
  const std::vector<LoadedSound>& sounds = contents_->sounds;
  sounds_.reserve(sounds.size());
  plain_sounds_.assign(sounds.size(), {});
  for (std::size_t number = 0; number < sounds.size(); ++number) {
    if (!sounds[number].is_loaded) continue;
    plain_sounds_[number] = hold({Use::plain, hash_name(sounds[number].settings.name), number});
  }
  for (const auto& [name, role] : std::exchange(roles_, {})) sound_in_role(name, role);
  events_.clear();
  events_.reserve(contents_->events.size());
  for (const LoadedEvent& event : contents_->events) events_.push_back(make_entry(event));
  sweep_sounds(leftovers);
  return leftovers;
}

Leftovers BankInMixer::give_up_all() {
  Leftovers leftovers;
  ++round_;
  sweep_sounds(leftovers);
  for (const auto& entry : std::exchange(groups_, {}))
    leftovers.groups.push_back(entry.second.group);
  for (const auto& entry : std::exchange(snapshots_, {}))
    leftovers.snapshots.push_back(entry.second);
  return leftovers;
}

void BankInMixer::update_snapshots(const ByName<Snapshot>& added, Leftovers& leftovers) {
  for (const auto& [name, snapshot] : std::exchange(snapshots_, added)) {
    const bool stays =
        contents_->snapshots.contains(name) && snapshots_.emplace(name, snapshot).second;
    if (!stays) leftovers.snapshots.push_back(snapshot);
  }
}

void BankInMixer::update_groups(Leftovers& leftovers) {
  ByName<HeldGroup> earlier = std::exchange(groups_, {});
  for (const GroupSettings& settings : contents_->groups) {
    const auto old = earlier.find(settings.name);
    if (old != earlier.end() && old->second.settings.max_instances == settings.max_instances &&
        old->second.settings.when_full == settings.when_full) {
      groups_.insert(earlier.extract(old));
    } else {
      groups_.emplace(settings.name, HeldGroup{mixer_.add_group(settings), settings});
    }
  }
  for (const auto& entry : earlier) leftovers.groups.push_back(entry.second.group);
}

void BankInMixer::sweep_sounds(Leftovers& leftovers) {
  std::erase_if(sounds_, [&](const auto& entry) {
    const HeldSound& held = entry.second;
    if (held.round == round_) return false;
    leftovers.sounds.push_back(held.sound);
    if (held.use == Use::loop_event) leftovers.loops.push_back(held.sound);
    return true;
  });
}

Group BankInMixer::group_of(const LoadedSound& sound) const {
  return sound.group.empty() ? Group{} : groups_.at(sound.group).group;
}

LayeredSound BankInMixer::recipe_for(const Wish& wish) const {
  const LoadedSound& sound = contents_->sounds[wish.number];
  LayeredSound recipe = make_recipe(*contents_, sound, wish.overrides, wish.usual_bus, mixer_);
  recipe.whole.group = group_of(sound);
  if (wish.use != Use::plain) {
    recipe.whole.counts_as = plain_sounds_[wish.number];
    // It would take the name over.
    recipe.whole.name.clear();
  }
  return recipe;
}

Sound BankInMixer::hold(const Wish& wish) {
  HeldSound& held = sounds_[mix(wish.key, static_cast<std::uint64_t>(wish.use))];
  if (std::exchange(held.round, round_) == round_) return held.sound;
  const LoadedSound& sound = contents_->sounds[wish.number];
  const Digest digest = mix(mix(sound.digest, hash_name(sound.settings.name)),
                            mix(group_of(sound).id, digest_of(wish.overrides)));
  std::vector<Clip> clips = clips_of(*contents_, sound);
  if (held.sound && held.digest == digest && held.clips == clips) return held.sound;

  const LayeredSound recipe = recipe_for(wish);
  if (!held.sound || !mixer_.replace_sound(held.sound, recipe))
    held.sound = mixer_.add_sound(recipe);
  origins_.name(held.sound, sound.settings.name);
  held.use = wish.use;
  held.digest = digest;
  held.clips = std::move(clips);
  return held.sound;
}

Sound BankInMixer::sound_in_role(std::string_view name, Role role) {
  const std::size_t number = loaded_number(*contents_, name);
  if (number == kNoIndex) return {};
  roles_.emplace(name, role);
  const std::uint64_t key = mix(hash_name(name), static_cast<std::uint64_t>(role));
  return hold({Use::role, key, number, overrides_for(role), bus_for(role)});
}

EventEntry BankInMixer::make_entry(const LoadedEvent& event) {
  const EventDraft& keys = event.draft;
  const LoadedSound* const sound =
      event.sound != kNoIndex ? &contents_->sounds[event.sound] : nullptr;
  const std::string_view assignment =
      event.assignment != kNoIndex ? contents_->assignments[event.assignment] : std::string_view();
  const std::string_view sound_name = sound != nullptr ? sound->settings.name : std::string_view();
  EventEntry entry{.id = EventId(event.name),
                   .origin = origins_.add(TraceSource::event, event.name, assignment, sound_name),
                   .stops = keys.stop ? EventId(keys.stop->value) : EventId(),
                   .source = sound,
                   .fade_in = keys.fade_in.value_or(0),
                   .fade = keys.fade ? keys.fade->value : 0,
                   .loops = event.loops,
                   .loops_all_layers = keys.overrides.loop.value_or(false),
                   .releases = keys.release,
                   .is_switched_off = keys.silent};
  if (sound == nullptr || !sound->is_loaded) return entry;

  // A loop has a form to itself, so that its voices follow any edit to the event.
  if (event.loops) {
    entry.sound = hold({Use::loop_event, entry.id.hash, event.sound, keys.overrides});
    return entry;
  }
  Overrides overrides = keys.overrides;
  entry.volume_db = std::exchange(overrides.volume_db, {}).value_or(0);
  entry.pitch = std::exchange(overrides.pitch, {}).value_or(1);
  entry.sound = plain_sounds_[event.sound];
  if (needs_own_sound(overrides)) {
    const std::uint64_t key = mix(hash_name(sound_name), digest_of(overrides));
    entry.sound = hold({Use::one_shot_event, key, event.sound, overrides});
  }
  return entry;
}

void BankInMixer::claim_names(std::unordered_set<std::string_view>& claimed) {
  for (std::size_t number = 0; number < plain_sounds_.size(); ++number) {
    const Sound sound = plain_sounds_[number];
    const std::string& name = contents_->sounds[number].settings.name;
    if (!sound || !claimed.insert(name).second) continue;
    // The game's own sound keeps a name that it has taken.
    const Sound owner = mixer_.find_sound(name);
    if (owner == sound || (owner && !origins_.is_named(owner))) continue;
    mixer_.replace_sound(sound, recipe_for({Use::plain, 0, number}));
  }
}

}  // namespace throng::events
