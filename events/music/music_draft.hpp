#pragma once

#include "events/field.hpp"

#include <throng/music.hpp>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace throng::events {

struct BankDraft;

struct TrackDraft {
  Place place;
  /// None: the sound of the track's own name.
  std::optional<Located<std::string>> sound;
  std::vector<std::string> tags;
  std::optional<double> tempo;
  std::optional<Located<int>> beats_per_bar;
  std::optional<Located<double>> first_beat;
  bool loop = false;
};

/// In `[music]`, these are for every tag that lacks its own.
struct TagTimes {
  std::optional<Seconds> lapse;
  std::optional<Seconds> max_active;
};

struct MusicTagDraft {
  Place place;
  TagTimes times;
  bool urgent = false;
};

struct Silence {
  Seconds shortest;
  Seconds longest;
};

/// A bank's `[music]`, `[track.NAME]` and `[music_tag.NAME]`.
struct MusicDraft {
  std::optional<Seconds> fade;
  std::optional<MusicSync> sync;
  std::optional<Silence> silence;
  TagTimes times;
  std::map<std::string, TrackDraft, std::less<>> tracks;
  std::map<std::string, MusicTagDraft, std::less<>> tags;
};

void read_music(const Field& field, MusicDraft& music);
void read_tracks(const Field& field, MusicDraft& music);
void read_music_tags(const Field& field, MusicDraft& music);
void read_sync(const Field& field, std::optional<MusicSync>& sync);
std::vector<KeyList> list_music_keys();

/// Gives every track its `sound`, and reports what is wrong.
MusicDraft complete_music(const BankDraft& bank, Problems& problems);

}  // namespace throng::events
