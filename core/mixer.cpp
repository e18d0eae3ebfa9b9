// The mixer's lifetime, and its set-up calls but those on buses.

#include "core/mixer_parts.hpp"

#include <mutex>

namespace throng {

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

bool Mixer::feed_streams() { return parts_->feeder.feed_all(); }

std::optional<Error> Mixer::error_of(Voice voice) const { return parts_->feeder.error_of(voice); }

Sound Mixer::add_sound(const Clip& clip, const SoundSettings& settings) {
  collect();
  if (const StreamSource* const source = clip ? core::ClipData::of(clip).source.get() : nullptr) {
    const std::scoped_lock lock(parts_->feeding_mutex);
    if (parts_->feeding == nullptr) parts_->feeding = source->start_feeding(*this);
  }
  return parts_->catalog.add_sound(clip, settings);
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
}

}  // namespace throng
