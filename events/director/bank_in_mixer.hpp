#pragma once

#include "events/bank_contents.hpp"
#include "events/director/event_table.hpp"
#include "events/director/origins.hpp"

#include <throng/mixer.hpp>

#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace throng::events {

/// What a sound is played as. One that names no bus goes to the role's.
enum class Role : std::uint8_t { looping_music, music_once, dialogue };

/// It has no layers if the bank lacks the sound, or its group is not loaded.
LayeredSound recipe_in_role(const BankContents& bank, std::string_view name, Role role,
                            const Mixer& mixer);

/// What a bank had in the mixer and needs no more.
struct Leftovers {
  std::vector<Sound> sounds;
  /// Those of loop events, which nothing could stop once the event has gone.
  std::vector<Sound> loops;
  std::vector<Group> groups;
  std::vector<Snapshot> snapshots;
};

void remove_from(Mixer& mixer, Origins& origins, const Leftovers& leftovers);

/// Keeps a bank's sounds, groups and snapshots in a mixer from one form of the bank to the next,
/// and touches only what has changed. A *form* of a sound is another sound of the mixer, with some
/// keys overridden, that counts as the same.
class BankInMixer {
 public:
  BankInMixer(Mixer& mixer, Origins& origins) : mixer_(mixer), origins_(origins) {}

  /// Null before the first `update`.
  const SharedContents& contents() const noexcept { return contents_; }
  const std::vector<EventEntry>& events() const noexcept { return events_; }

  ByName<SnapshotDraft> changed_snapshots(const BankContents& next) const;
  /// The mixer must have the bank's buses, and `snapshots`, which are those that have changed.
  Leftovers update(SharedContents next, const ByName<Snapshot>& snapshots);
  Leftovers give_up_all();

  Sound sound_in_role(std::string_view name, Role role);
  /// Makes `Mixer::find_sound` give this bank's sounds, but for names that are claimed already.
  void claim_names(std::unordered_set<std::string_view>& claimed);

 private:
  enum class Use : std::uint8_t { plain, role, one_shot_event, loop_event };

  struct Wish {
    Use use;
    /// Within the use, it is the same for the same sound after a reload.
    std::uint64_t key;
    /// In `BankContents::sounds`.
    std::size_t number;
    Overrides overrides{};
    Bus usual_bus = Bus::sfx;
  };
  struct HeldSound {
    Sound sound;
    Use use = Use::plain;
    /// With the clips, it stands for all that the sound is made of.
    Digest digest = 0;
    std::vector<Clip> clips;
    /// The last `update` that wanted it.
    std::uint64_t round = 0;
  };
  struct HeldGroup {
    Group group;
    GroupSettings settings;
  };

  void update_groups(Leftovers& leftovers);
  void update_snapshots(const ByName<Snapshot>& added, Leftovers& leftovers);
  void sweep_sounds(Leftovers& leftovers);
  Group group_of(const LoadedSound& sound) const;
  LayeredSound recipe_for(const Wish& wish) const;
  Sound hold(const Wish& wish);
  EventEntry make_entry(const LoadedEvent& event);

  Mixer& mixer_;
  Origins& origins_;
  SharedContents contents_;
  std::uint64_t round_ = 0;
  std::unordered_map<std::uint64_t, HeldSound> sounds_;
  /// Beside `BankContents::sounds`.
  std::vector<Sound> plain_sounds_;
  std::set<std::pair<std::string, Role>> roles_;
  ByName<HeldGroup> groups_;
  ByName<Snapshot> snapshots_;
  std::vector<EventEntry> events_;
};

}  // namespace throng::events
