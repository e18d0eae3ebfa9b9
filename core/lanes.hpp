#pragma once

#include "core/command.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace throng::core {

/// Carries commands from any threads to the audio thread through ConcurrentQueue, in the order in
/// which they were made and without allocating.
///
/// ConcurrentQueue keeps order only for each producer, and allocates for each new thread. So there
/// is a fixed set of producers, the lanes. A caller borrows one for a single command and takes a
/// ticket while it has it. Each lane is then in ticket order, and the audio thread merges them.
class Lanes {
 public:
  /// It holds `capacity` commands even while a quarter of the lanes are borrowed.
  explicit Lanes(std::size_t capacity);
  ~Lanes();

  // Any thread.

  /// False if every lane is full or borrowed.
  bool push(Command command) noexcept;
  /// About how many commands are waiting.
  std::uint64_t depth() const noexcept;
  /// Pairs with the release in `push`: whatever a thread did before it took one of these tickets,
  /// its earlier commands included, is visible.
  std::uint64_t tickets() const noexcept { return tickets_.load(std::memory_order_acquire); }

  // Audio thread.

  /// Starts a drain of the commands with tickets below `end`, which came from `tickets()`. One
  /// that is still being pushed waits for the next drain: no later call can depend on it yet.
  void open(std::uint64_t end) noexcept;
  /// The next command of the drain, or null.
  const Command* front() const noexcept { return front_; }
  void pop() noexcept;

 private:
  struct Lane;
  struct Storage;

  void find_front() noexcept;

  std::unique_ptr<Storage> storage_;
  std::uint64_t lane_capacity_;

  alignas(64) std::atomic<std::uint64_t> tickets_{0};
  /// The lane that last had room.
  std::atomic<std::size_t> hint_{0};

  alignas(64) std::atomic<std::uint64_t> drained_{0};

  alignas(64) std::uint64_t popped_ = 0;
  std::uint64_t end_ = 0;
  const Command* front_ = nullptr;
  Lane* front_lane_ = nullptr;
};

}  // namespace throng::core
