#pragma once

#include "core/bus_table.hpp"
#include "core/dimensions.hpp"
#include "core/limit.hpp"
#include "core/name_index.hpp"
#include "core/sound_table.hpp"

#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace throng::core {

/// All that the game has set up: sounds, groups and buses. Any thread but the audio thread may
/// call its functions. The tables say which of theirs need `mutex`.
class Catalog {
 public:
  explicit Catalog(const Dimensions& dimensions);

  Sound add_sound(const LayeredSound& sound);
  bool replace_sound(Sound sound, const LayeredSound& replacement);
  Group add_group(const GroupSettings& settings);
  void remove_group(Group group);
  Group find_group(std::string_view name);
  /// Frees what has been removed and is no longer used.
  void collect();

  const LimitMaker limits;
  std::mutex mutex;
  SoundTable sounds;
  BusTable buses;

 private:
  struct GroupEntry {
    /// None while the entry is free.
    Group handle;
    std::string name;
    std::shared_ptr<Limit> limit;
  };

  GroupEntry* entry_of(Group group);
  /// Gives an edition its rules, group and buses. `old` is the one that it replaces, or null.
  void connect(SoundEdition& edition, const SoundSettings& whole, const SoundEdition* old);
  void disconnect(const SoundEdition& edition);

  const Dimensions& dimensions_;
  std::vector<GroupEntry> groups_;
  /// The next handle for each free entry.
  std::vector<Group> free_groups_;
  NameIndex<Group> group_names_;
};

}  // namespace throng::core
