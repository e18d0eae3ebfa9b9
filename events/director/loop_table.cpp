#include "events/director/loop_table.hpp"

#include "events/digest.hpp"

#include <bit>

// The order of the atomics is sequential, so of two threads that add one key, at least one sees the
// other's voice.

namespace throng::events {
namespace {

// A key may lie in so many places. With every voice of the mixer in the table, the chance that all
// of them are taken is under one in a hundred million.
constexpr std::size_t kReach = 32;
constexpr std::size_t kPlacesPerVoice = 4;
/// In place of a voice, while the key is being written.
constexpr std::uint64_t kClaimed = ~std::uint64_t{0};

std::size_t count_starts(const Mixer& mixer) {
  return std::bit_ceil(kPlacesPerVoice * mixer.voice_capacity());
}

}  // namespace

LoopTable::LoopTable(Mixer& mixer)
    : mixer_(mixer),
      keys_(count_starts(mixer) + kReach),
      voices_(keys_.size()),
      repeated_(std::bit_ceil(mixer.voice_capacity())),
      mask_(count_starts(mixer) - 1) {}

std::uint64_t LoopTable::key_of(EventId event, Emitter emitter) noexcept {
  return mix(event.hash, emitter.id);
}

template <class Visit>
void LoopTable::for_each(std::uint64_t key, Visit visit) const noexcept {
  const auto first = static_cast<std::size_t>(key & mask_);
  for (std::size_t place = first; place < first + kReach; ++place) {
    if (keys_[place] != key) continue;
    const Voice voice{voices_[place]};
    if (voice.id == kClaimed || !mixer_.is_playing(voice)) continue;
    // No voice comes twice, so the key is this one's if the voice is still there.
    if (keys_[place] == key && voices_[place] == voice.id && visit(place, voice)) return;
  }
}

Voice LoopTable::find(std::uint64_t key) const noexcept {
  Voice found;
  for_each(key, [&](std::size_t /*place*/, Voice voice) {
    found = voice;
    return true;
  });
  return found;
}

bool LoopTable::claim_place(std::uint64_t key, Voice voice) noexcept {
  const auto first = static_cast<std::size_t>(key & mask_);
  for (std::size_t place = first; place < first + kReach; ++place) {
    std::uint64_t old = voices_[place];
    if (old == kClaimed || mixer_.is_playing(Voice{old})) continue;
    if (!voices_[place].compare_exchange_strong(old, kClaimed)) continue;
    keys_[place] = key;
    voices_[place] = voice.id;
    return true;
  }
  return false;
}

Voice LoopTable::add(std::uint64_t key, Voice voice) noexcept {
  if (!claim_place(key, voice)) {
    mixer_.stop(voice);
    return {};
  }
  // Every thread spares the lowest id that it sees, so the lowest of all survives.
  Voice kept = voice;
  for_each(key, [&](std::size_t /*place*/, Voice other) {
    if (other != kept) mixer_.stop(other.id < kept.id ? std::exchange(kept, other) : other);
    return false;
  });
  return kept;
}

Voice LoopTable::take(std::uint64_t key) noexcept {
  Voice taken;
  for_each(key, [&](std::size_t place, Voice voice) {
    std::uint64_t expected = voice.id;
    if (voices_[place].compare_exchange_strong(expected, 0)) taken = voice;
    return static_cast<bool>(taken);
  });
  return taken;
}

}  // namespace throng::events
