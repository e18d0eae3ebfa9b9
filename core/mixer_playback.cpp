// The mixer's lock-free calls on voices and sounds.

#include "core/mixer_parts.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

using core::bits_of;
using core::Command;
using core::Shared;
using core::SoundTable;
using Kind = Command::Kind;

void send(Shared& shared, Voice voice, Kind kind, std::uint32_t value, Seconds fade) noexcept {
  const auto exists = [&] { return shared.slots.exists(voice); };
  if (!exists()) return;
  shared.queue.send(Command::to(voice, kind, value, shared.dimensions.frames_in(fade)), exists);
}

/// Calls `use` with what the voice plays, which cannot be freed meanwhile, unless it has ended.
template <class Use>
void with_sound_of(Shared& shared, Voice voice, Use use) noexcept {
  core::EditionTable& editions = shared.catalog.sounds.editions;
  for (;;) {
    const auto [handle, take] = shared.slots.take_of(voice);
    if (handle == core::Edition{}) return;
    // If it is gone, the voice has just ended or been renewed.
    const core::SoundEdition* const edition = editions.pin(handle);
    if (edition == nullptr) continue;
    use(edition->takes[std::min(take, edition->takes.size() - 1)]);
    editions.unpin(*edition);
    return;
  }
}

}  // namespace

Voice Mixer::play(Sound sound, const PlayOptions& options) noexcept {
  Parts& parts = *parts_;
  core::SoundEdition* const edition = parts.catalog.sounds.begin_play(sound);
  if (edition == nullptr) return {};
  const std::optional<Vec3> position =
      options.position ? core::checked(*options.position) : std::nullopt;
  const core::LayerSet layers = edition->layers_for(options.tags, options.emitter || position);
  core::EmitterTable& emitters = parts.world.emitters;
  const Emitter emitter = layers != 0 && options.emitter && emitters.begin_play(options.emitter)
                              ? options.emitter
                              : Emitter{};
  const bool placed = emitter || position;
  if (layers == 0 || (!placed && options.position)) {
    parts.catalog.sounds.end_play(*edition, true);
    return {};
  }

  const int inherited = edition->priority.value_or(
      parts.catalog.buses.statuses()[edition->bus].priority.load(std::memory_order_relaxed));
  const int priority = kPriorityRange.clamp(options.priority.value_or(inherited));
  const core::PlayRequest request{
      .edition = edition,
      .emitter = emitter,
      .tag = options.tag,
      .origin = options.origin,
      .at_frame = options.at_frame,
      .layers = layers,
      .from_mark = edition->mark_at(options.from),
      .fade_in_frames = parts.dimensions.frames_in(options.fade_in),
      .gain = core::volume_to_gain(options.volume_db),
      .pitch = kPitchRange.clamp(options.pitch, 1),
      .trim_gain = core::volume_to_gain(options.trim_db),
      .trim_pitch = kPitchRange.clamp(options.trim_pitch, 1),
      .pan = kPanRange.clamp(options.pan),
      .lowpass_hz = kCutoffRange.clamp(options.lowpass_hz, kNoLowpass),
      .highpass_hz = kCutoffRange.clamp(options.highpass_hz, kNoHighpass),
      .send = core::volume_to_gain(options.send_db),
      .position = position.value_or(Vec3{}),
      .occlusion = kLevelRange.clamp(options.occlusion),
      .priority = static_cast<std::uint8_t>(priority),
      .paused = options.paused,
      .placed = placed,
      .emitter_is_gone = !placed && options.emitter};
  const Voice voice = parts.slots.take(request, priority > core::kOrdinaryPriority);
  if (voice && parts.queue.send_play(voice)) {
    parts.slots.mark_queued(voice);
    expect_play();
    return voice;
  }
  if (voice) parts.slots.give_back(voice);
  if (emitter) emitters.release(emitter, core::EmitterTable::kReference);
  parts.catalog.sounds.end_play(*edition, true);
  parts.reporter.count_not_queued();
  return {};
}

void Mixer::stop(Voice voice, Seconds fade) noexcept {
  const Sound sound = parts_->slots.sound_of(voice);
  // The command goes first, so that whoever sees the voice stopped can play after it.
  send(*parts_, voice, Kind::stop, is_playing(voice) ? 0 : 1, fade);
  if (sound && parts_->slots.mark_stopped(voice))
    parts_->catalog.sounds.release(sound, SoundTable::kPlaying);
}

void Mixer::stop(Sound sound, Seconds fade) noexcept {
  parts_->slots.for_each([&](Voice voice, Sound its_sound, std::uint32_t /*bus*/) {
    if (its_sound == sound) stop(voice, fade);
  });
}

void Mixer::pause(Voice voice, Seconds fade) noexcept {
  send(*parts_, voice, Kind::pause, 1, fade);
}

void Mixer::resume(Voice voice, Seconds fade) noexcept {
  send(*parts_, voice, Kind::pause, 0, fade);
}

void Mixer::release(Voice voice) noexcept { send(*parts_, voice, Kind::release, 0, {}); }

void Mixer::seek(Voice voice, Seconds position) noexcept {
  if (std::isnan(position.count())) return;
  with_sound_of(*parts_, voice, [&](const core::SoundData& sound) {
    send(*parts_, voice, Kind::seek, sound.edition->mark_at(position), {});
  });
}

void Mixer::set_volume_db(Voice voice, float volume_db, Seconds fade) noexcept {
  if (std::isnan(volume_db)) return;
  send(*parts_, voice, Kind::volume, bits_of(core::volume_to_gain(volume_db)), fade);
}

void Mixer::set_pitch(Voice voice, float pitch, Seconds fade) noexcept {
  if (!std::isnan(pitch))
    send(*parts_, voice, Kind::pitch, bits_of(kPitchRange.clamp(pitch)), fade);
}

void Mixer::set_pan(Voice voice, float pan, Seconds fade) noexcept {
  if (!std::isnan(pan)) send(*parts_, voice, Kind::pan, bits_of(kPanRange.clamp(pan)), fade);
}

void Mixer::set_lowpass(Voice voice, float hz, Seconds fade) noexcept {
  if (!std::isnan(hz)) send(*parts_, voice, Kind::lowpass, bits_of(kCutoffRange.clamp(hz)), fade);
}

void Mixer::set_highpass(Voice voice, float hz, Seconds fade) noexcept {
  if (!std::isnan(hz)) send(*parts_, voice, Kind::highpass, bits_of(kCutoffRange.clamp(hz)), fade);
}

void Mixer::set_send_db(Voice voice, float send_db, Seconds fade) noexcept {
  if (std::isnan(send_db)) return;
  send(*parts_, voice, Kind::send, bits_of(core::volume_to_gain(send_db)), fade);
}

bool Mixer::is_playing(Voice voice) const noexcept { return parts_->slots.is_playing(voice); }

bool Mixer::is_playing(Sound sound) const noexcept {
  return parts_->catalog.sounds.is_playing(sound);
}

void Mixer::expect_play() noexcept {
  if (!has_played()) parts_->has_played.store(true, std::memory_order_relaxed);
}

bool Mixer::has_played() const noexcept {
  return parts_->has_played.load(std::memory_order_relaxed);
}

Clip Mixer::clip_of(Voice voice) const {
  Clip clip;
  with_sound_of(*parts_, voice, [&](const core::SoundData& sound) { clip = sound.clip; });
  return clip;
}

VoiceInfo Mixer::info(Voice voice) const noexcept {
  VoiceInfo info;
  with_sound_of(*parts_, voice, [&](const core::SoundData& sound) {
    const auto progress = parts_->slots.progress(voice);
    if (!progress) return;
    const std::int64_t frame =
        sound.route(progress->looping && sound.loops()).course.clip_frame(progress->frame);
    info = {progress->state, sound.edition->sound, frame,
            Seconds(static_cast<double>(frame) / sound.clip_rate)};
  });
  return info;
}

Stats Mixer::stats() const noexcept { return parts_->reporter.stats(); }

std::int64_t Mixer::now() const noexcept { return parts_->clock.load(std::memory_order_relaxed); }

int Mixer::latency_frames() const noexcept { return parts_->engine.latency_frames(); }

std::size_t Mixer::voice_capacity() const noexcept { return parts_->dimensions.slots; }

}  // namespace throng
