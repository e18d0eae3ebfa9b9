#include "events/music/music_table.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace throng::events {
namespace {

constexpr Seconds kDefaultFade{1};
constexpr Seconds kDefaultSilence{1};

std::uint64_t version_of(const BankContents& bank, std::string_view name) {
  const LoadedSound& sound = bank.sounds[sound_number(bank, name)];
  if (!sound.is_loaded) return 0;
  Digest version = 1;
  for (const SoundLayer& layer : sound.layers) {
    for (const Take& take : bank.sounds[layer.source].takes) {
      const auto written = take.file->stamp.written.time_since_epoch().count();
      version = mix(mix(version, std::filesystem::hash_value(take.file->key)),
                    static_cast<std::uint64_t>(written));
    }
  }
  return version;
}

class TableMaker {
 public:
  TableMaker(Library& library, MusicMemory& memory)
      : library_(library), mixer_(library.mixer()), memory_(memory), banks_(library.banks()) {}

  MusicTable make() && {
    table_.serial = ++memory_.tables;
    table_.pauses.add(Bus::music, mixer_);
    add_rules();
    for (const BankContents* bank : banks_) add_tracks(*bank);
    for (const BankContents* bank : banks_) {
      for (const std::string& name : memory_.prepared) {
        if (has_sound(*bank, name)) add_sound(*bank, name);
      }
    }
    return std::move(table_);
  }

 private:
  void take_times(const TagTimes& times, TagRules& rules) const {
    if (times.lapse) rules.lapse = frames_in(*times.lapse, mixer_);
    if (times.max_active) rules.max_active = frames_in(*times.max_active, mixer_);
  }

  void add_rules() {
    Seconds fade = kDefaultFade;
    Silence silence{kDefaultSilence, kDefaultSilence};
    for (const BankContents* bank : std::views::reverse(banks_)) {
      const MusicDraft& music = bank->music;
      fade = music.fade.value_or(fade);
      silence = music.silence.value_or(silence);
      table_.sync = music.sync.value_or(table_.sync);
      take_times(music.times, table_.other_tags);
    }
    table_.fade = frames_in(fade, mixer_);
    table_.shortest_silence = frames_in(silence.shortest, mixer_);
    table_.longest_silence = frames_in(silence.longest, mixer_);
    for (const BankContents* bank : banks_) {
      for (const auto& [name, tag] : bank->music.tags) {
        TagRules rules = table_.other_tags;
        take_times(tag.times, rules);
        rules.is_urgent = tag.urgent;
        table_.tag_rules.try_emplace(hash_name(name), rules);
      }
    }
  }

  /// Null if the name is taken.
  Track* add(const BankContents& bank, std::string_view name, std::string_view sound) {
    if (!table_.index_by_id.try_emplace(hash_name(name), table_.tracks.size()).second)
      return nullptr;
    Track& track = table_.tracks.emplace_back();
    track.id = TrackId(name);
    track.music = hash_name(sound);
    track.version = version_of(bank, sound);
    track.looped = make_piece(library_, bank, sound, Role::looping_music, name);
    track.last_start = &memory_.last_starts.try_emplace(track.music, -1).first->second;
    table_.pauses.add(track.looped.bus, mixer_);
    return &track;
  }

  void add_tracks(const BankContents& bank) {
    std::multimap<Place, std::string_view> in_file_order;
    for (const auto& [name, draft] : bank.music.tracks) in_file_order.emplace(draft.place, name);
    for (const auto& [place, name] : in_file_order) {
      const TrackDraft& draft = bank.music.tracks.find(name)->second;
      Track* const track = add(bank, name, draft.sound->value);
      if (track == nullptr) continue;
      first_by_music_.try_emplace(track->music, table_.tracks.size() - 1);
      if (draft.tempo) track->beats.period = 60 / *draft.tempo;
      if (draft.beats_per_bar) track->beats.per_bar = draft.beats_per_bar->value;
      track->beats.first = draft.first_beat ? draft.first_beat->value : track->looped.course.start;
      for (const auto& tag : draft.tags) track->tags.emplace_back(tag);
      std::ranges::sort(track->tags, {}, &Tag::hash);
      if (track->tags.empty()) continue;
      track->chosen = draft.loop
                          ? track->looped
                          : make_piece(library_, bank, draft.sound->value, Role::music_once, name);
    }
  }

  /// It has the beats and tags of the first track that plays it, but the tags never choose it.
  void add_sound(const BankContents& bank, std::string_view name) {
    Track* const track = add(bank, name, name);
    const auto first = first_by_music_.find(hash_name(name));
    if (track == nullptr || first == first_by_music_.end()) return;
    const Track& model = table_.tracks[first->second];
    track->beats = model.beats;
    track->tags = model.tags;
    track->chosen.loops = model.chosen.loops;
  }

  Library& library_;
  const Mixer& mixer_;
  MusicMemory& memory_;
  const std::vector<const BankContents*> banks_;
  MusicTable table_;
  std::unordered_map<std::uint64_t, std::size_t> first_by_music_;
};

}  // namespace

const Track* MusicTable::find(TrackId id) const noexcept {
  const auto found = index_by_id.find(id.hash);
  return found != index_by_id.end() ? &tracks[found->second] : nullptr;
}

const TagRules& MusicTable::rules_for(Tag tag) const noexcept {
  const auto found = tag_rules.find(tag.hash);
  return found != tag_rules.end() ? found->second : other_tags;
}

MusicTable make_music_table(Library& library, MusicMemory& memory) {
  return TableMaker(library, memory).make();
}

}  // namespace throng::events
