#include "events/sound_recipe.hpp"

#include "events/overrides.hpp"
#include "events/wording.hpp"

#include <algorithm>
#include <set>

namespace throng::events {
namespace {

using Time = std::optional<Located<double>>;

/// None if each of the sound's takes has something left between the two times.
std::optional<Located<std::string>> find_empty_take(const LoadedSound& source, const Time& start,
                                                    const Time& end) {
  if (!start && !end) return {};
  for (std::size_t index = 0; index < source.takes.size(); ++index) {
    const Take& take = source.takes[index];
    if (!take.clip) continue;
    const double length = take.clip.duration().count();
    const double from = start ? start->value : take.start.count();
    const double to =
        std::min(end ? end->value : take.end.value_or(Seconds(length)).count(), length);
    if ((to - from) * take.clip.format().sample_rate >= 1) continue;
    return {{to_text(source.audio.files[index].value) + " would play from " +
                 to_text(static_cast<float>(from)) + " to " + to_text(static_cast<float>(to)) +
                 " s, which is nothing; use a start before its end",
             (start ? start : end)->place}};
  }
  return {};
}

}  // namespace

LayeredSound make_recipe(const BankContents& bank, const LoadedSound& sound,
                         const Overrides& overrides, Bus usual_bus, const Mixer& mixer) {
  LayeredSound recipe{.whole = sound.settings};
  recipe.layers.reserve(sound.layers.size());
  for (SoundLayer layer : sound.layers) {
    apply(overrides, layer);
    layer.settings.bus = layer.bus.empty() ? usual_bus : mixer.find_bus(layer.bus);
    layer.settings.sends = find_sends(layer.sends, mixer);
    if (recipe.layers.empty()) recipe.whole.bus = layer.settings.bus;

    Layer& made = recipe.layers.emplace_back(Layer{.when = std::move(layer.when)});
    const std::vector<Take>& takes = bank.sounds[layer.source].takes;
    made.variations.reserve(takes.size());
    for (const Take& take : takes) {
      SoundSettings& settings =
          made.variations.emplace_back(Variation{take.clip, layer.settings}).settings;
      settings.start = layer.start ? Seconds(layer.start->value) : take.start;
      settings.end = layer.end ? Seconds(layer.end->value) : take.end;
      settings.loop_start = take.loop_start;
      settings.loop_end = take.loop_end;
    }
  }
  return recipe;
}

void check_times(const BankContents& bank, Problems& problems) {
  // One assignment may serve thousands of events.
  std::set<Place> reported;
  const auto check = [&](const LoadedSound& sound, const Overrides& overrides,
                         std::string_view kind, std::string_view name) {
    for (const SoundLayer& layer : sound.layers) {
      const auto fault = find_empty_take(bank.sounds[layer.source],
                                         overrides.start ? overrides.start : layer.start,
                                         overrides.end ? overrides.end : layer.end);
      if (!fault || !reported.insert(fault->place).second) continue;
      problems.add(fault->place, title(kind, name) + ": " + fault->value);
    }
  };
  for (const LoadedSound& sound : bank.sounds) check(sound, {}, "sound", sound.settings.name);
  for (const LoadedEvent& event : bank.events) {
    const Overrides& overrides = event.draft.overrides;
    if (event.sound == kNoIndex || !(overrides.start || overrides.end)) continue;
    check(bank.sounds[event.sound], overrides, "event", event.name);
  }
}

}  // namespace throng::events
