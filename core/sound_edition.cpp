#include "core/sound_edition.hpp"

#include <throng/ranges.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace throng::core {

SoundEdition::SoundEdition(const LayeredSound& source, const Dimensions& dimensions)
    : pitch_spread(kPitchSpreadRange.clamp(source.whole.pitch_spread)),
      volume_spread_db(kVolumeSpreadDbRange.clamp(source.whole.volume_spread_db)),
      ignore_pause(source.whole.ignore_pause),
      name(source.whole.name) {
  if (source.whole.priority) priority = kPriorityRange.clamp(*source.whole.priority);
  std::size_t count = 0;
  for (const throng::Layer& layer : source.layers) count += layer.variations.size();
  // Layers and voices point into it.
  takes.reserve(count);

  for (const throng::Layer& layer : source.layers) {
    const std::size_t first = takes.size();
    for (const Variation& variation : layer.variations) {
      const std::size_t index = takes.size() - first;
      if (!variation.clip || index == kMaxVariations || layers.size() == kMaxLayers) continue;
      SoundData& take = takes.emplace_back(variation.clip, variation.settings, dimensions);
      take.edition = this;
      take.layer = static_cast<std::uint16_t>(layers.size());
      take.variation = static_cast<std::uint16_t>(index);
      loops |= take.loops();
      mark_rate = std::max(mark_rate, take.clip_rate);
    }
    if (takes.size() > first) layers.push_back({std::span(takes).subspan(first), layer.when});
  }
}

LayerSet SoundEdition::layers_for(std::span<const Tag> tags, bool placed) const noexcept {
  const auto is_given = [tags](Tag tag) { return std::ranges::find(tags, tag) != tags.end(); };
  LayerSet chosen = 0;
  LayerSet bit = 1;
  for (const Layer& layer : layers) {
    const bool in_reach = placed || layer.variations.front().space.is_heard_close_up();
    if (in_reach && std::ranges::all_of(layer.when, is_given)) chosen |= bit;
    bit <<= 1;
  }
  return chosen;
}

std::uint32_t SoundEdition::mark_at(Seconds position) const noexcept {
  if (position == Seconds::zero()) return 0;
  // A lone loop stays in step however late the time is.
  if (takes.size() == 1) return takes.front().frame_at(position);
  constexpr Range<double> kMarks{0, std::numeric_limits<std::uint32_t>::max()};
  return static_cast<std::uint32_t>(std::llround(kMarks.clamp(position.count() * mark_rate)));
}

}  // namespace throng::core
