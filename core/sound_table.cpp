#include "core/sound_table.hpp"

namespace throng::core {

Sound SoundTable::add(std::unique_ptr<SoundData> data) {
  return insert([&](std::unique_ptr<SoundData>& item, Sound sound) {
    names_.assign(data->name, sound);
    data->handle = sound;
    item = std::move(data);
  });
}

void SoundTable::remove(Sound sound) {
  mark_removed(sound,
               [&](const std::unique_ptr<SoundData>& data) { names_.erase(data->name, sound); });
}

std::vector<std::unique_ptr<SoundData>> SoundTable::take_unused() {
  std::vector<std::unique_ptr<SoundData>> unused;
  reclaim([&](std::unique_ptr<SoundData>& item) { unused.push_back(std::move(item)); });
  return unused;
}

}  // namespace throng::core
