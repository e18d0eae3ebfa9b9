#include "events/director/origins.hpp"

#include "events/digest.hpp"

namespace throng::events {
namespace {

constexpr std::size_t kMostRetiredSounds = 16'384;

}  // namespace

std::uint64_t Origins::add(TraceSource source, std::string_view name, std::string_view assignment,
                           std::string_view sound) {
  const std::uint64_t origin = mix(mix(hash_name(name), static_cast<std::uint64_t>(source)),
                                   mix(hash_name(assignment), hash_name(sound)));
  const std::scoped_lock lock(mutex_);
  if (const auto [entry, is_new] = subjects_.try_emplace(origin); is_new) {
    entry->second = {source, std::string(name), std::string(assignment), std::string(sound)};
  }
  return origin;
}

TraceSubject Origins::find(std::uint64_t origin) const {
  const std::scoped_lock lock(mutex_);
  const auto found = subjects_.find(origin);
  return found != subjects_.end() ? found->second : TraceSubject{};
}

void Origins::name(Sound sound, const std::string& name) {
  const std::scoped_lock lock(mutex_);
  sounds_[sound.id] = name;
}

void Origins::retire(Sound sound) {
  const std::scoped_lock lock(mutex_);
  retired_.push_back(sound);
  if (retired_.size() <= kMostRetiredSounds) return;
  sounds_.erase(retired_.front().id);
  retired_.pop_front();
}

bool Origins::is_named(Sound sound) const { return !name_of(sound).empty(); }

std::string Origins::name_of(Sound sound) const { return look_up(sounds_, sound.id); }

void Origins::remember_event(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  events_.try_emplace(hash_name(name), name);
}

std::string Origins::name_of(EventId event) const { return look_up(events_, event.hash); }

std::string Origins::look_up(const Names& names, std::uint64_t key) const {
  const std::scoped_lock lock(mutex_);
  const auto found = names.find(key);
  return found != names.end() ? found->second : std::string();
}

}  // namespace throng::events
