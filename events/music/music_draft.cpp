#include "events/music/music_draft.hpp"

#include "events/event_keys.hpp"
#include "events/keys.hpp"

#include <array>

namespace throng::events {
namespace {

constexpr Range<double> kTempoRange{10, 1000};
constexpr Range<int> kBeatsPerBarRange{1, 64};
constexpr Range<double> kTagTimeRange{0.001, kDurationSecondsRange.max};

void read_silence(const Field& field, MusicDraft& music) {
  if (field.node().as<List>() == nullptr) {
    const std::optional<double> seconds = field.number(kDurationSecondsRange);
    if (seconds) music.silence = {Seconds(*seconds), Seconds(*seconds)};
    return;
  }
  const std::string remedy = "use seconds, or the shortest and the longest, as in [5, 20]";
  const auto ends = field.numbers(2, 2, {0, static_cast<float>(kDurationSecondsRange.max)}, remedy);
  if (!ends) return;
  if (ends->front() > ends->back()) return field.reject(remedy);
  music.silence = {Seconds(ends->front()), Seconds(ends->back())};
}

template <class Draft>
constexpr Key<Draft> kLapse{"lapse",
                            [](auto& f, auto& d) { f.read(d.times.lapse, kTagTimeRange); }};
template <class Draft>
constexpr Key<Draft> kMaxActive{
    "max_active", [](auto& f, auto& d) { f.read(d.times.max_active, kTagTimeRange); }};

constexpr Key<MusicDraft> kMusicKeys[] = {
    {"fade", [](auto& f, auto& m) { f.read(m.fade, kDurationSecondsRange); }},
    {"sync", [](auto& f, auto& m) { read_sync(f, m.sync); }},
    {"silence", read_silence},
    kLapse<MusicDraft>,
    kMaxActive<MusicDraft>,
};

constexpr Key<TrackDraft> kTrackKeys[] = {
    {"sound", [](auto& f, auto& t) { f.read(t.sound); }},
    {"tags", [](auto& f, auto& t) { t.tags = read_tag_list(f); }},
    {"tempo", [](auto& f, auto& t) { f.read(t.tempo, kTempoRange); }},
    {"beats_per_bar", [](auto& f, auto& t) { f.read(t.beats_per_bar, kBeatsPerBarRange); }},
    {"first_beat", [](auto& f, auto& t) { f.read(t.first_beat, kDurationSecondsRange); }},
    {"loop", [](auto& f, auto& t) { f.read(t.loop); }},
};

constexpr Key<MusicTagDraft> kTagKeys[] = {
    kLapse<MusicTagDraft>,
    kMaxActive<MusicTagDraft>,
    {"urgent", [](auto& f, auto& t) { f.read(t.urgent); }},
};

}  // namespace

void read_music(const Field& field, MusicDraft& music) {
  read_table(field, "music", kMusicKeys, music);
}

void read_tracks(const Field& field, MusicDraft& music) {
  read_named_tables(field, kTrackKeys, music.tracks);
}

void read_music_tags(const Field& field, MusicDraft& music) {
  read_named_tables(field, kTagKeys, music.tags);
}

void read_sync(const Field& field, std::optional<MusicSync>& sync) {
  // In the order of `MusicSync`.
  constexpr std::array<std::string_view, 3> kNames{"now", "beat", "bar"};
  if (const auto index = field.choice(kNames)) sync = static_cast<MusicSync>(*index);
}

std::vector<KeyList> list_music_keys() {
  return {{"The music table", names_of(kMusicKeys)},
          {"Track", names_of(kTrackKeys)},
          {"Music tag", names_of(kTagKeys)}};
}

MusicDraft complete_music(const BankDraft& bank, Problems& problems) {
  MusicDraft music = bank.music;
  for (auto& [name, track] : music.tracks) {
    const std::string owner = title("track", name);
    if (track.sound) {
      check_name(*track.sound, owner, "sound", bank.sounds, problems);
    } else {
      track.sound = {name, track.place};
      if (!bank.sounds.contains(name)) {
        problems.add(track.place, owner + ": it has no sound; add sound = \"NAME\"");
      }
    }
    if (!track.tempo && (track.beats_per_bar || track.first_beat)) {
      problems.add(track.beats_per_bar ? track.beats_per_bar->place : track.first_beat->place,
                   owner + ": its beats need a tempo; add tempo = BEATS_A_MINUTE");
    }
  }
  return music;
}

}  // namespace throng::events
