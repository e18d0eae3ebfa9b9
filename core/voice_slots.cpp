#include "core/voice_slots.hpp"

#include <algorithm>
#include <bit>

namespace throng::core {
namespace {

std::uint64_t with_top(std::uint64_t stack, std::uint32_t slot) noexcept {
  return make_id(static_cast<std::uint32_t>(stack >> 32) + 1, slot);
}

}  // namespace

VoiceSlots::VoiceSlots(const Dimensions& dimensions)
    : ordinary_slots_(dimensions.ordinary_slots),
      states_(dimensions.slots),
      slots_(dimensions.slots),
      progress_(dimensions.slots),
      ordinary_{kNoSlot},
      reserve_{kNoSlot} {
  for (auto slot = static_cast<std::uint32_t>(slots_.size()); slot-- > 0;) {
    states_[slot].store(make_id(1, 0), std::memory_order_relaxed);
    push(slot);
  }
}

std::uint32_t VoiceSlots::pop(FreeStack& stack) noexcept {
  // Pairs with the release in `push`.
  std::uint64_t top = stack.top.load(std::memory_order_acquire);
  for (;;) {
    const auto slot = static_cast<std::uint32_t>(top);
    if (slot == kNoSlot) return kNoSlot;
    const std::uint32_t next = slots_[slot].next_free.load(std::memory_order_relaxed);
    if (stack.top.compare_exchange_weak(top, with_top(top, next), std::memory_order_acquire)) {
      return slot;
    }
  }
}

void VoiceSlots::push(std::uint32_t slot) noexcept {
  FreeStack& stack = slot < ordinary_slots_ ? ordinary_ : reserve_;
  std::uint64_t top = stack.top.load(std::memory_order_relaxed);
  do {
    slots_[slot].next_free.store(static_cast<std::uint32_t>(top), std::memory_order_relaxed);
  } while (!stack.top.compare_exchange_weak(top, with_top(top, slot), std::memory_order_release,
                                            std::memory_order_relaxed));
}

void VoiceSlots::push_layers(std::uint32_t slot) noexcept {
  while (slot != kNoSlot) push(std::exchange(slot, slots_[slot].next_layer));
}

Voice VoiceSlots::take(const PlayRequest& request, bool important) noexcept {
  std::uint32_t slot = kNoSlot;
  for (LayerSet left = request.layers; left != 0; left &= left - 1) {
    std::uint32_t taken = pop(ordinary_);
    if (taken == kNoSlot && important) taken = pop(reserve_);
    if (taken == kNoSlot) {
      push_layers(slot);
      return {};
    }
    slots_[taken].next_layer = std::exchange(slot, taken);
  }

  const Voice voice = voice_in(slot);
  states_[slot].store(state_for(voice, Phase::taken), std::memory_order_relaxed);
  const SoundEdition& edition = *request.edition;
  const SoundData& first =
      edition.layers[static_cast<std::size_t>(std::countr_zero(request.layers))].variations.front();
  // A reader with an old handle that acquires one of these also sees that its generation is over.
  slots_[slot].sound.store(edition.sound, std::memory_order_release);
  slots_[slot].emitter.store(request.emitter, std::memory_order_relaxed);
  slots_[slot].request = request;
  follow(slot, first);
  const std::int64_t frame =
      request.from_mark == 0
          ? first.extent.start
          : first.extent.first_course().clip_frame(first.frame_at_mark(request.from_mark));
  report(slot, {VoiceState::pending, false, static_cast<std::uint32_t>(frame)});
  return voice;
}

void VoiceSlots::follow(std::uint32_t slot, const SoundData& take) noexcept {
  SoundEdition& edition = *take.edition;
  slots_[slot].request.edition = &edition;
  slots_[slot].bus.store(edition.bus, std::memory_order_release);
  slots_[slot].take.store(static_cast<std::uint32_t>(&take - edition.takes.data()),
                          std::memory_order_release);
  slots_[slot].edition.store(edition.handle, std::memory_order_release);
}

std::pair<Edition, std::size_t> VoiceSlots::take_of(Voice voice) const noexcept {
  if (!exists(voice)) return {};
  const Slot& slot = slots_[index_of(voice)];
  const Edition edition = slot.edition.load(std::memory_order_acquire);
  const std::size_t take = slot.take.load(std::memory_order_acquire);
  return {exists(voice) ? edition : Edition{}, take};
}

void VoiceSlots::give_back(Voice voice) noexcept {
  states_[index_of(voice)].store(state_for(voice, Phase::free), std::memory_order_relaxed);
  push_layers(index_of(voice));
}

bool VoiceSlots::release(Voice voice) noexcept {
  const std::uint32_t next_generation = std::max(generation_of(voice) + 1, 1u);
  const std::uint64_t before =
      states_[index_of(voice)].exchange(make_id(next_generation, 0), std::memory_order_acq_rel);
  push(index_of(voice));
  return static_cast<Phase>(before) != Phase::stopped;
}

Voice VoiceSlots::voice_in(std::uint32_t slot) const noexcept {
  const std::uint64_t state = states_[slot].load(std::memory_order_relaxed);
  return {make_id(static_cast<std::uint32_t>(state >> 32), slot)};
}

VoiceSlots::Phase VoiceSlots::phase_of(Voice voice) const noexcept {
  if (index_of(voice) >= states_.size()) return Phase::free;
  // Pairs with the releases in `change_phase` and `release`.
  const std::uint64_t state = states_[index_of(voice)].load(std::memory_order_acquire);
  return state >> 32 == generation_of(voice) ? static_cast<Phase>(state) : Phase::free;
}

bool VoiceSlots::change_phase(Voice voice, Phase from, Phase to) noexcept {
  std::uint64_t expected = state_for(voice, from);
  return states_[index_of(voice)].compare_exchange_strong(expected, state_for(voice, to),
                                                          std::memory_order_acq_rel);
}

Sound VoiceSlots::sound_of(Voice voice) const noexcept {
  if (!exists(voice)) return {};
  const Sound sound = slots_[index_of(voice)].sound.load(std::memory_order_acquire);
  return exists(voice) ? sound : Sound{};
}

std::optional<VoiceSlots::Progress> VoiceSlots::progress(Voice voice) const noexcept {
  if (!exists(voice)) return std::nullopt;
  const std::uint64_t word = progress_[index_of(voice)].load(std::memory_order_acquire);
  if (!exists(voice)) return std::nullopt;
  return Progress{static_cast<VoiceState>(word & 0xFF), (word & kLoopingBit) != 0,
                  static_cast<std::uint32_t>(word >> 32)};
}

}  // namespace throng::core
