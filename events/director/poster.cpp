#include "events/director/poster.hpp"

#include "events/loaded_sound.hpp"

#include <algorithm>
#include <cmath>

namespace throng::events {
namespace {

bool sounds(const SoundLayer& layer, const PlayOptions& options) noexcept {
  const auto is_given = [&](Tag tag) {
    return std::ranges::find(options.tags, tag) != options.tags.end();
  };
  const bool in_reach =
      options.emitter || options.position || layer.settings.space.band.rise_to == 0;
  return in_reach && std::ranges::all_of(layer.when, is_given);
}

/// A loop among its layers counts only if this post brings that layer in.
bool starts_loop(const EventEntry& event, const PlayOptions& options) noexcept {
  const auto loops = [&](const SoundLayer& layer) {
    return layer.settings.loop && sounds(layer, options);
  };
  return event.loops &&
         (event.loops_all_layers || std::ranges::any_of(event.source->layers, loops));
}

/// Why `Mixer::play` gave no voice.
Fate explain_failure(const LoadedSound& sound, const PlayOptions& options) noexcept {
  const Vec3 at = options.position.value_or(Vec3{});
  if (!std::isfinite(at.x) || !std::isfinite(at.y) || !std::isfinite(at.z))
    return Fate::bad_position;
  const auto is_heard = [&](const SoundLayer& layer) { return sounds(layer, options); };
  return std::ranges::any_of(sound.layers, is_heard) ? Fate::not_queued : Fate::no_layer;
}

}  // namespace

Poster::Poster(Mixer& mixer, Recorder& recorder)
    : mixer_(mixer), recorder_(recorder), table_(std::make_unique<EventTable>(0)), loops_(mixer) {}

Voice Poster::post(EventId event, std::string_view name, const PlayOptions& options) noexcept {
  return table_.read([&](const EventTable& table) {
    if (const EventEntry* const entry = table.find(event)) return perform(*entry, options);
    recorder_.note_unknown(event, name, frame_of(options), options.emitter);
    return Voice{};
  });
}

Voice Poster::perform(const EventEntry& event, const PlayOptions& options) noexcept {
  if (event.stops) stop_loop(event, options);
  if (event.sound)
    return starts_loop(event, options) ? start_loop(event, options) : play(event, options);
  if (event.source != nullptr) {
    record(event, options, Fate::not_loaded);
  } else if (!event.stops) {
    record(event, options, event.is_switched_off ? Fate::switched_off : Fate::no_sound);
  }
  return {};
}

// The audio thread records a play, so one that is queued costs the game nothing for the trace.
Voice Poster::play(const EventEntry& event, const PlayOptions& options) noexcept {
  PlayOptions own = options;
  own.trim_db = kVolumeDbRange.clamp(options.trim_db) + event.volume_db;
  own.trim_pitch = kPitchRange.clamp(options.trim_pitch, 1) * event.pitch;
  if (options.fade_in == Seconds::zero()) own.fade_in = Seconds(event.fade_in);
  own.origin = event.origin;
  const Voice voice = mixer_.play(event.sound, own);
  if (!voice) record(event, options, explain_failure(*event.source, options));
  return voice;
}

Voice Poster::start_loop(const EventEntry& event, const PlayOptions& options) noexcept {
  const std::uint64_t key = LoopTable::key_of(event.id, options.emitter);
  if (const Voice playing = loops_.find(key)) {
    // A game may post its loops on every frame, and that must not wipe the trace.
    if (loops_.is_first_repeat(playing)) record(event, options, Fate::already_playing, playing);
    return playing;
  }
  const Voice voice = play(event, options);
  return voice ? loops_.add(key, voice) : voice;
}

void Poster::stop_loop(const EventEntry& event, const PlayOptions& options) noexcept {
  const Voice voice = loops_.take(LoopTable::key_of(event.stops, options.emitter));
  if (event.releases) {
    mixer_.release(voice);
  } else {
    mixer_.stop(voice, Seconds(event.fade));
  }
  record(event, options, voice ? Fate::stopped_loop : Fate::nothing_to_stop, voice);
}

void Poster::record(const EventEntry& event, const PlayOptions& options, Fate fate,
                    Voice voice) noexcept {
  recorder_.note_post(event.origin, fate, frame_of(options), options.emitter, voice);
}

std::int64_t Poster::frame_of(const PlayOptions& options) const noexcept {
  return std::max(options.at_frame, mixer_.now());
}

}  // namespace throng::events
