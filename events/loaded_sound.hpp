#pragma once

#include "events/bank_draft.hpp"
#include "events/file_stamp.hpp"

#include <throng/clip.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace throng::events {

struct FileVersion {
  /// The same however the bank spells it.
  std::filesystem::path key;
  FileStamp stamp;
};

/// One of a sound's files, loaded, and the part of it that the sound plays.
struct Take {
  Clip clip{};
  Seconds start{};
  std::optional<Seconds> end{};
  std::optional<std::int64_t> loop_start{};
  std::optional<std::int64_t> loop_end{};
  std::shared_ptr<const FileVersion> file{};
  /// Then the clip is at another rate than the file.
  bool is_converted = false;
};

/// A sound that has files, with all that the sounds around it have changed.
struct SoundLayer {
  /// The sound whose takes it plays, in `BankContents::sounds`.
  std::size_t source = 0;
  /// Without `bus` and `sends`, which only a mixer can give, and the times of the takes.
  SoundSettings settings{};
  /// Empty if it names none.
  std::string bus{};
  Sends sends{};
  std::vector<Tag> when{};
  /// In place of those of the takes.
  std::optional<Located<double>> start{};
  std::optional<Located<double>> end{};
  /// False while `max_distance` is the default.
  bool has_range = false;
};

struct LoadedSound {
  /// For `LayeredSound::whole`, without `bus` and `group`.
  SoundSettings settings;
  /// Each is empty for none.
  std::string group;
  std::string load_group;
  /// A sound that has files is its own one layer.
  std::vector<SoundLayer> layers;
  /// Of all that is written about it and its layers.
  Digest digest = 0;
  /// True if its load group is loaded, and with that the takes of all its layers.
  bool is_loaded = false;

  AudioDraft audio;
  /// One for each of `audio.files`, or none while no loaded sound needs them.
  std::vector<Take> takes;
};

}  // namespace throng::events
