// The mixer's lifetime, and its set-up calls but those on buses.

#include "core/mixer_parts.hpp"

#include <mutex>

namespace throng {
namespace {

LayeredSound single_layer(const Clip& clip, const SoundSettings& settings) {
  LayeredSound sound{.whole = settings};
  Variation& only = sound.layers.emplace_back().variations.emplace_back(Variation{clip, settings});
  only.settings.pitch_spread = only.settings.volume_spread_db = 0;
  return sound;
}

}  // namespace

void Mixer::Parts::start_feeding(const LayeredSound& sound, Mixer& mixer) {
  for (const Layer& layer : sound.layers) {
    for (const auto& [clip, settings] : layer.variations) {
      const StreamSource* const source = clip ? core::ClipData::of(clip).source.get() : nullptr;
      if (source == nullptr) continue;
      const std::scoped_lock lock(feeding_mutex);
      if (feeding == nullptr) feeding = source->start_feeding(mixer);
    }
  }
}

Mixer::Mixer(const MixerConfig& config) : parts_(std::make_unique<Parts>(config)) {}

// Its thread calls this mixer, so it goes while all is still in place.
Mixer::~Mixer() { parts_->feeding.reset(); }

const MixerConfig& Mixer::config() const noexcept { return parts_->dimensions; }

void Mixer::render(std::span<float> interleaved) noexcept THRONG_NONBLOCKING {
  parts_->engine.render(interleaved, false);
}

void Mixer::render_waiting(std::span<float> interleaved) {
  parts_->engine.render(interleaved, true);
}

void Mixer::set_stream_grace(Seconds grace) noexcept {
  parts_->feeder.grace_frames.store(parts_->dimensions.frames_in(grace), std::memory_order_relaxed);
}

bool Mixer::feed_streams() { return parts_->feeder.feed_all(); }

std::optional<Error> Mixer::error_of(Voice voice) const { return parts_->feeder.error_of(voice); }

Sound Mixer::add_sound(const Clip& clip, const SoundSettings& settings) {
  return add_sound(single_layer(clip, settings));
}

Sound Mixer::add_sound(const LayeredSound& sound) {
  collect();
  parts_->start_feeding(sound, *this);
  return parts_->catalog.add_sound(sound);
}

bool Mixer::replace_sound(Sound sound, const Clip& clip, const SoundSettings& settings) {
  return replace_sound(sound, single_layer(clip, settings));
}

bool Mixer::replace_sound(Sound sound, const LayeredSound& replacement) {
  collect();
  parts_->start_feeding(replacement, *this);
  return parts_->catalog.replace_sound(sound, replacement);
}

std::string Mixer::name_of(Sound sound) const {
  const std::scoped_lock lock(parts_->catalog.mutex);
  return parts_->catalog.sounds.name_of(sound);
}

void Mixer::remove_sound(Sound sound) {
  {
    const std::scoped_lock lock(parts_->catalog.mutex);
    parts_->catalog.sounds.remove(sound);
  }
  collect();
}

Sound Mixer::find_sound(std::string_view name) const {
  const std::scoped_lock lock(parts_->catalog.mutex);
  return parts_->catalog.sounds.find(name);
}

Group Mixer::add_group(const GroupSettings& settings) {
  return parts_->catalog.add_group(settings);
}

void Mixer::remove_group(Group group) { parts_->catalog.remove_group(group); }

Group Mixer::find_group(std::string_view name) const { return parts_->catalog.find_group(name); }

void Mixer::set_tick_hook(TickHook hook) {
  collect();
  parts_->hooks.offer(std::move(hook));
}

void Mixer::swap_observer(const std::shared_ptr<Observer>& removed,
                          std::shared_ptr<Observer> added) {
  parts_->observers.collect();
  parts_->observers.swap(removed, std::move(added));
}

std::optional<Notice> Mixer::poll() {
  {
    const std::scoped_lock lock(parts_->catalog.mutex);
    if (auto notice = parts_->reporter.take_notice()) return notice;
  }
  collect();
  return std::nullopt;
}

void Mixer::collect() {
  parts_->catalog.collect();
  parts_->hooks.collect();
  parts_->observers.collect();
}

}  // namespace throng
