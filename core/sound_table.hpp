#pragma once

#include "core/handle_table.hpp"
#include "core/name_index.hpp"
#include "core/sound_data.hpp"

#include <memory>
#include <string_view>
#include <vector>

namespace throng::core {

/// Owns the sounds.
class SoundTable : public HandleTable<Sound, std::unique_ptr<SoundData>> {
 public:
  // Under the set-up lock.

  Sound add(std::unique_ptr<SoundData> data);
  void remove(Sound sound);
  Sound find(std::string_view name) const { return names_.find(name); }
  /// Hands over the removed sounds that nobody uses any more.
  std::vector<std::unique_ptr<SoundData>> take_unused();

  // Any thread.

  /// Counts a reference and a playing voice. Null if the sound has been removed.
  SoundData* begin_play(Sound sound) noexcept {
    return data_in(acquire(sound, kReference + kPlaying, kRemoved));
  }
  /// Counts a reference. The sound may have been removed, but the handle must be from a voice.
  SoundData* pin(Sound sound) noexcept { return data_in(acquire(sound, kReference, 0)); }

 private:
  static SoundData* data_in(const std::unique_ptr<SoundData>* item) noexcept {
    return item != nullptr ? item->get() : nullptr;
  }

  NameIndex<Sound> names_;
};

}  // namespace throng::core
