#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>
#include <utility>

// Ways to pass news between the audio thread and the others without a lock.

namespace throng::core {

/// From any thread to the audio thread, which then sees all that was done before `raise`.
class alignas(64) ChangeFlag {
 public:
  void raise() noexcept { raised_.exchange(true, std::memory_order_release); }
  bool take() noexcept {
    return raised_.load(std::memory_order_relaxed) &&
           raised_.exchange(false, std::memory_order_acquire);
  }

 private:
  std::atomic<bool> raised_{false};
};

/// From one writer, who never waits, to any number of readers, who never see half an update.
template <class T>
class Published {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  void store(const T& value) noexcept {
    Words words{};
    std::memcpy(words.data(), &value, sizeof(T));
    const std::uint64_t next = version_.load(std::memory_order_relaxed) + 1;
    for (std::size_t i = 0; i < kWords; ++i) {
      copies_[next % 2][i].store(words[i], std::memory_order_release);
    }
    version_.store(next, std::memory_order_release);
  }

  T load() const noexcept {
    Words words;
    std::uint64_t version = 0;
    do {
      // Both pair with the releases in `store`: a word from a later round shows as a new version.
      version = version_.load(std::memory_order_acquire);
      for (std::size_t i = 0; i < kWords; ++i) {
        words[i] = copies_[version % 2][i].load(std::memory_order_acquire);
      }
    } while (version != version_.load(std::memory_order_relaxed));
    T value;
    std::memcpy(static_cast<void*>(&value), words.data(), sizeof(T));
    return value;
  }

 private:
  static constexpr std::size_t kWords = (sizeof(T) + 7) / 8;
  using Words = std::array<std::uint64_t, kWords>;

  std::array<std::array<std::atomic<std::uint64_t>, kWords>, 2> copies_{};
  std::atomic<std::uint64_t> version_{0};
};

/// From any thread to the audio thread, which neither makes nor destroys a value.
template <class T>
class Handoff {
 public:
  Handoff() = default;
  Handoff(const Handoff&) = delete;
  Handoff& operator=(const Handoff&) = delete;
  ~Handoff() {
    collect();
    delete offered_.load();
    delete current_;
  }

  /// Replaces an offer that has not been adopted.
  void offer(T value) {
    delete offered_.exchange(new Node{std::move(value)}, std::memory_order_acq_rel);
  }

  /// Destroys the values that the audio thread has finished with.
  void collect() {
    if (retired_.load(std::memory_order_relaxed) == nullptr) return;
    // Pairs with the release in `adopt`.
    Node* node = retired_.exchange(nullptr, std::memory_order_acquire);
    while (node != nullptr) delete std::exchange(node, node->next);
  }

  /// Audio thread. Takes the latest offer, if any; the old value lasts until `install` returns.
  template <class Install>
  void adopt(Install install) noexcept {
    if (offered_.load(std::memory_order_relaxed) == nullptr) return;
    // Pairs with the release in `offer`.
    Node* const old =
        std::exchange(current_, offered_.exchange(nullptr, std::memory_order_acquire));
    install(current_->value);
    if (old == nullptr) return;
    old->next = retired_.load(std::memory_order_relaxed);
    while (!retired_.compare_exchange_weak(old->next, old, std::memory_order_release,
                                           std::memory_order_relaxed)) {
    }
  }

 private:
  struct Node {
    T value;
    Node* next = nullptr;
  };

  std::atomic<Node*> offered_{nullptr};
  std::atomic<Node*> retired_{nullptr};
  Node* current_ = nullptr;
};

}  // namespace throng::core
