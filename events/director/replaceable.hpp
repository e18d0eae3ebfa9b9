#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <thread>
#include <utility>

namespace throng::events {

/// A value that any thread reads without waiting, while one at a time replaces it. The order of its
/// atomics is sequential: a reader that `replace` has not seen counted sees the new value.
template <class T>
class Replaceable {
 public:
  explicit Replaceable(std::unique_ptr<const T> value)
      : owned_(std::move(value)), current_(owned_.get()) {}

  /// The value lasts until `use` returns.
  template <class Use>
  auto read(Use use) noexcept {
    std::atomic<int>& readers = readers_[phase_.load(std::memory_order_relaxed) % 2];
    ++readers;
    const auto result = use(*current_.load());
    readers.fetch_sub(1, std::memory_order_release);
    return result;
  }

  /// Returns once nobody reads the old value.
  void replace(std::unique_ptr<const T> value) {
    current_ = value.get();
    // New readers go to the other count, so even a steady stream of them lets each one drain.
    for (int round = 0; round < 2; ++round) {
      const std::atomic<int>& readers = readers_[phase_++ % 2];
      while (readers != 0) std::this_thread::yield();
    }
    owned_ = std::move(value);
  }

 private:
  std::unique_ptr<const T> owned_;
  std::atomic<const T*> current_;
  std::atomic<unsigned> phase_ = 0;
  std::array<std::atomic<int>, 2> readers_{};
};

}  // namespace throng::events
