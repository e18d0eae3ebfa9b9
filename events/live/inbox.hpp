#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace throng::events {

/// Carries calls from any thread to the audio thread, in order and without a lock. A message
/// replaces the one before it of the same kind and subject, so a game that repeats its calls while
/// the audio thread stands still cannot fill it.
template <class Message>
class Inbox {
 public:
  static constexpr std::size_t kSlots = 256;

  /// False if there is no room.
  bool post(const Message& message, std::uint64_t subject) noexcept {
    return put(message, subject, kSlots - kReserve);
  }
  /// For a message that must not be lost. With no other room it takes a place in the reserve, where
  /// only the latest of each kind is kept.
  void insist(const Message& message, std::uint64_t subject = 0) noexcept {
    if (!post(message, subject)) put(message, 0, kSlots);
  }

  /// Audio thread. Fixes which messages `drain` will give. Whatever their senders did before them
  /// is visible from here on.
  void open() noexcept {
    // Both pair with the releases in `post`.
    posted_at_open_ = posted_.load(std::memory_order_acquire);
    end_ = tickets_.load(std::memory_order_acquire);
  }

  /// Audio thread.
  template <class Take>
  void drain(Take take) noexcept {
    if (std::exchange(posted_at_drain_, posted_at_open_) == posted_at_open_) return;
    std::size_t count = 0;
    for (std::size_t slot = 0; slot < kSlots; ++slot) {
      const std::uint64_t state = states_[slot].load(std::memory_order_relaxed);
      if (state >= kFirstTicket && state < end_ && claim(slot, state)) {
        order_[count++] = {state, slot};
      }
    }
    const std::span taken(order_.data(), count);
    std::sort(taken.begin(), taken.end());
    for (const auto& [ticket, slot] : taken) {
      take(messages_[slot]);
      release(slot);
    }
  }

 private:
  static constexpr std::size_t kReserve = 32;
  // The state of a slot is one of these, or its message's ticket.
  static constexpr std::uint64_t kFree = 0;
  static constexpr std::uint64_t kClaimed = 1;
  static constexpr std::uint64_t kFirstTicket = 2;

  bool put(const Message& message, std::uint64_t subject, std::size_t usable) noexcept {
    const std::uint64_t key = subject << 8 | static_cast<std::uint8_t>(message.kind);
    std::size_t slot = 0;
    while (slot < usable && !claim(slot, kFree)) ++slot;
    if (slot == usable) return false;
    messages_[slot] = message;
    keys_[slot].store(key, std::memory_order_relaxed);
    const std::uint64_t ticket = tickets_.fetch_add(1, std::memory_order_acq_rel);
    states_[slot].store(ticket, std::memory_order_release);
    posted_.fetch_add(1, std::memory_order_release);
    drop_older(key, ticket);
    return true;
  }

  bool claim(std::size_t slot, std::uint64_t state) noexcept {
    // Pairs with the release that gave the slot this state.
    return states_[slot].load(std::memory_order_relaxed) == state &&
           states_[slot].compare_exchange_strong(state, kClaimed, std::memory_order_acquire,
                                                 std::memory_order_relaxed);
  }
  void release(std::size_t slot) noexcept { states_[slot].store(kFree, std::memory_order_release); }

  void drop_older(std::uint64_t key, std::uint64_t ticket) noexcept {
    for (std::size_t slot = 0; slot < kSlots; ++slot) {
      // Pairs with the release in `post`. No ticket is used twice, so a claim proves the key.
      const std::uint64_t state = states_[slot].load(std::memory_order_acquire);
      if (state < kFirstTicket || state >= ticket) continue;
      if (keys_[slot].load(std::memory_order_relaxed) == key && claim(slot, state)) release(slot);
    }
  }

  std::array<std::atomic<std::uint64_t>, kSlots> states_{};
  std::array<std::atomic<std::uint64_t>, kSlots> keys_{};
  std::array<Message, kSlots> messages_{};
  std::atomic<std::uint64_t> tickets_ = kFirstTicket;
  std::atomic<std::uint64_t> posted_ = 0;

  // These belong to the audio thread.
  std::uint64_t end_ = 0;
  std::uint64_t posted_at_open_ = 0;
  std::uint64_t posted_at_drain_ = 0;
  std::array<std::pair<std::uint64_t, std::size_t>, kSlots> order_{};
};

}  // namespace throng::events
