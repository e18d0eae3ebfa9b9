#include "events/sound_layers.hpp"

#include "events/distance_bands.hpp"
#include "events/overrides.hpp"
#include "events/sound_keys.hpp"
#include "events/wording.hpp"

#include <algorithm>
#include <cmath>

namespace throng::events {
namespace {

constexpr std::string_view kKeysOfFiles[] = {"stream", "mono", "loop_start", "loop_end",
                                             "max_sample_rate"};

/// A key of a sound with layers that replaces the same key in each of them.
struct SharedKey {
  std::string_view name;
  void (*copy)(const SoundLayer& whole, SoundLayer& layer);
};

template <auto Member>
void copy_setting(const SoundLayer& whole, SoundLayer& layer) {
  layer.settings.*Member = whole.settings.*Member;
}
template <auto... Members>
void copy_space(const SoundLayer& whole, SoundLayer& layer) {
  ((layer.settings.space.*Members = whole.settings.space.*Members), ...);
}

constexpr SharedKey kSharedKeys[] = {
    {"bus", [](auto& whole, auto& layer) { layer.bus = whole.bus; }},
    {"sends", [](auto& whole, auto& layer) { layer.sends = whole.sends; }},
    {"loop", copy_setting<&SoundSettings::loop>},
    {"stack_db", copy_setting<&SoundSettings::stack_db>},
    {"lowpass_hz", copy_setting<&SoundSettings::lowpass_hz>},
    {"highpass_hz", copy_setting<&SoundSettings::highpass_hz>},
    {"falloff", copy_space<&SpaceSettings::falloff, &SpaceSettings::curve>},
    {"cone", copy_space<&SpaceSettings::cone>},
    {"doppler", copy_space<&SpaceSettings::doppler>},
    {"far_lowpass_hz", copy_space<&SpaceSettings::far_lowpass_hz>},
    {"occlusion_db", copy_space<&SpaceSettings::occlusion_db>},
    {"occlusion_lowpass_hz", copy_space<&SpaceSettings::occlusion_lowpass_hz>},
};

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

/// Completes each sound after those that it is made of, so the work on each is done once.
class SoundCompleter {
 public:
  SoundCompleter(const BankDraft& draft, BankContents& bank, Problems& problems)
      : draft_(draft), bank_(bank), problems_(problems) {
    bank.sounds.reserve(draft.sounds.size());
    for (const auto& [name, sound] : draft.sounds) {
      declare_sound(bank, name);
      states_.push_back({&sound});
    }
  }

  void run() {
    for (std::size_t number = 0; number < states_.size(); ++number) {
      enter(number);
      while (!path_.empty()) step();
    }
  }

 private:
  struct State {
    const SoundDraft* draft;
    bool is_entered = false;
    /// Its place in `path_` while it is there.
    std::size_t depth = kNoIndex;
    std::size_t next_layer = 0;
  };

  const std::string& name_of(std::size_t number) const {
    return bank_.sounds[number].settings.name;
  }

  void enter(std::size_t number) {
    if (std::exchange(states_[number].is_entered, true)) return;
    states_[number].depth = path_.size();
    path_.push_back(number);
  }

  void step() {
    const std::size_t number = path_.back();
    State& state = states_[number];
    if (state.next_layer == state.draft->layers.size()) {
      complete(number);
      state.depth = kNoIndex;
      return path_.pop_back();
    }
    const Located<std::string>& name = *state.draft->layers[state.next_layer++].sound;
    const std::size_t part = sound_number(bank_, name.value);
    if (part == kNoIndex) {
      check_name(name, title("sound", name_of(number)) + ": layer", "sound", draft_.sounds,
                 problems_);
    } else if (states_[part].depth != kNoIndex) {
      report_cycle(std::span(path_).subspan(states_[part].depth), name.place);
    } else {
      enter(part);
    }
  }

  void report_cycle(std::span<const std::size_t> cycle, Place place) {
    const std::string& last = name_of(cycle.back());
    std::string chain = in_quotes(last);
    for (const std::size_t number : cycle.first(std::min(cycle.size() - 1, kLongestShownCycle))) {
      chain += " -> " + in_quotes(name_of(number));
    }
    if (cycle.size() - 1 > kLongestShownCycle) chain += " -> ...";
    problems_.add(place, title("sound", last) + ": its layers form a cycle, " + chain + " -> " +
                             in_quotes(last) + "; a sound cannot be made of itself");
  }

  std::vector<ParameterCurve> complete_curves(const std::vector<CurveDraft>& drafts,
                                              const std::string& owner, Digest& digest) {
    std::vector<ParameterCurve> curves;
    Place checked;
    for (const auto& [name, target, points] : drafts) {
      const auto parameter = draft_.game_parameters.find(name.value);
      if (parameter != draft_.game_parameters.end()) {
        curves.push_back({GameParameter(name.value), parameter->second.initial, target, points});
        digest = mix(digest, digest_of(parameter->second.initial));
      } else if (std::exchange(checked, name.place) != name.place) {
        check_name(name, owner + ": curve", "parameter", draft_.game_parameters, problems_);
      }
    }
    return curves;
  }

  /// What the sound's own keys say, as if it had files.
  SoundLayer complete_keys(std::size_t number, const std::string& owner) {
    const SoundDraft& draft = *states_[number].draft;
    LoadedSound& sound = bank_.sounds[number];
    sound.digest = draft.digest;
    SoundSettings settings = complete_settings(draft, owner, bank_.config.sample_rate, problems_);
    SoundLayer own{.source = number,
                   .settings = settings,
                   .sends = draft.sends.value_or(Sends{}),
                   .has_range = draft.max_distance.has_value()};
    own.settings.pitch_spread = own.settings.volume_spread_db = 0;
    own.settings.curves = complete_curves(draft.curves, owner, sound.digest);
    settings.name = std::move(sound.settings.name);
    sound.settings = std::move(settings);

    if (draft.bus) {
      own.bus = draft.bus->value;
      check_name(*draft.bus, owner, "bus", draft_.buses, problems_);
    }
    if (draft.group) {
      sound.group = draft.group->value;
      check_name(*draft.group, owner, "group", draft_.groups, problems_);
    }
    for (const SendDraft& send : own.sends) {
      check_name(send.bus, owner + ": sends", "bus", draft_.buses, problems_);
    }
    if (draft.load_group) sound.load_group = draft.load_group->value;
    if (!draft.made_of)
      problems_.add(draft.place, owner + ": it has no file; add file = \"NAME.wav\"");
    return own;
  }

  void add_layers(const LayerDraft& entry, const SoundDraft& draft, const std::string& owner,
                  LoadedSound& sound) {
    const std::vector<ParameterCurve> curves = complete_curves(entry.curves, owner, sound.digest);
    append(bank_.tags, entry.when);
    const std::size_t number = sound_number(bank_, entry.sound->value);
    if (number == kNoIndex || states_[number].depth != kNoIndex) return;
    const LoadedSound& part = bank_.sounds[number];
    sound.digest = mix(sound.digest, part.digest);
    const DistanceBand band = band_of(entry, draft.layers);
    for (SoundLayer layer : part.layers) {
      SoundSettings& settings = layer.settings;
      apply(entry.overrides, layer);
      settings.pitch_spread += part.settings.pitch_spread;
      settings.volume_spread_db += part.settings.volume_spread_db;
      append(settings.curves, curves);
      for (const std::string& name : entry.when) {
        const Tag tag(name);
        if (std::ranges::find(layer.when, tag) == layer.when.end()) layer.when.push_back(tag);
      }
      confine(settings.space.band, band);
      if (!layer.has_range && std::isfinite(band.fall_to)) {
        settings.space.max_distance = std::max(settings.space.max_distance, band.fall_to);
      }
      sound.layers.push_back(std::move(layer));
    }
  }

  void share_keys(const SoundDraft& draft, const SoundLayer& own, const std::string& owner,
                  LoadedSound& sound) {
    const Overrides overrides{own.settings.volume_db, own.settings.pitch, std::nullopt,
                              draft.min_distance,     draft.max_distance, draft.audio.start,
                              draft.audio.end};
    if (own.settings.space.max_distance > own.settings.space.min_distance) {
      check_range(overrides, sound.layers, "sound", sound.settings.name, problems_);
    }
    for (SoundLayer& layer : sound.layers) {
      apply(overrides, layer);
      append(layer.settings.curves, own.settings.curves);
    }
    for (const auto& [key, place] : draft.keys) {
      if (std::ranges::find(kKeysOfFiles, key) != std::end(kKeysOfFiles)) {
        problems_.add(place, std::string(owner).append(": ").append(key).append(
                                 " is about a file; move it to the sounds in its layers"));
      }
      const auto* shared = std::ranges::find(kSharedKeys, key, &SharedKey::name);
      if (shared == std::end(kSharedKeys)) continue;
      for (SoundLayer& layer : sound.layers) shared->copy(own, layer);
    }
  }

  /// Empty if the sound is within every limit.
  static std::string find_excess(const LoadedSound& sound) {
    const auto excess = [](std::size_t count, std::string_view noun, std::size_t most) {
      return "it comes to " + counted(count, noun) + "; use at most " + std::to_string(most);
    };
    if (std::ssize(sound.layers) > kMaxLayers)
      return excess(sound.layers.size(), "layer", kMaxLayers);
    for (const SoundLayer& layer : sound.layers) {
      const std::size_t curves = layer.settings.curves.size();
      if (curves > kMaxCurves) return excess(curves, "curve", kMaxCurves) + " on one layer";
      if (layer.when.size() > kMaxTags) {
        return excess(layer.when.size(), "tag", kMaxTags) + " on one layer";
      }
    }
    return {};
  }

  void complete(std::size_t number) {
    const SoundDraft& draft = *states_[number].draft;
    LoadedSound& sound = bank_.sounds[number];
    const std::string owner = title("sound", sound.settings.name);
    SoundLayer own = complete_keys(number, owner);
    if (draft.layers.empty()) {
      sound.audio = draft.audio;
      sound.layers.push_back(std::move(own));
    } else if (file_uses_ <= kMaxFileUses) {
      for (const LayerDraft& entry : draft.layers) add_layers(entry, draft, owner, sound);
      share_keys(draft, own, owner, sound);
    }
    if (const std::string excess = find_excess(sound); !excess.empty()) {
      problems_.add(draft.made_of ? draft.made_of->place : draft.place, owner + ": " + excess);
      // So that the sounds which are made of it neither grow further nor complain again.
      sound.layers.clear();
    }
    file_uses_ += count_files(bank_, sound);
  }

  const BankDraft& draft_;
  BankContents& bank_;
  Problems& problems_;
  std::vector<State> states_;
  /// The sounds under way, each a layer of the one before. It may be too deep for recursion.
  std::vector<std::size_t> path_;
  std::size_t file_uses_ = 0;
};

}  // namespace

void complete_sounds(const BankDraft& draft, BankContents& bank, Problems& problems) {
  for (const auto& entry : draft.game_parameters) bank.parameters.push_back(entry.first);
  SoundCompleter(draft, bank, problems).run();
}

std::size_t count_files(const BankContents& bank, const LoadedSound& sound) {
  std::size_t count = 0;
  for (const SoundLayer& layer : sound.layers)
    count += bank.sounds[layer.source].audio.files.size();
  return count;
}

}  // namespace throng::events
