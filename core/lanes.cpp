#include "core/lanes.hpp"

#include "core/containers.hpp"

#include <concurrentqueue.h>

#include <algorithm>
#include <array>
#include <new>
#include <optional>
#include <vector>

namespace throng::core {
namespace {

constexpr std::size_t kLaneCount = 32;
/// A lane is borrowed for nanoseconds, so a second look nearly always finds one.
constexpr std::size_t kSweeps = 8;

struct TokensOnly : moodycamel::ConcurrentQueueDefaultTraits {
  // NOLINTNEXTLINE(readability-identifier-naming): the library's name
  static constexpr std::size_t INITIAL_IMPLICIT_PRODUCER_HASH_SIZE = 0;
};
using Queue = moodycamel::ConcurrentQueue<Command, TokensOnly>;

/// A lane's blocks are partly used at both ends. With these to spare, the block that it reuses is
/// always one that `taken` has already accounted for.
constexpr std::size_t kSpareCommands = 2 * Queue::BLOCK_SIZE;

}  // namespace

struct Lanes::Lane {
  static constexpr std::uint64_t kBorrowed = 1;
  static constexpr std::uint64_t kOneSent = 2;

  /// Twice the commands sent, plus `kBorrowed`.
  alignas(64) std::atomic<std::uint64_t> state{0};
  std::optional<moodycamel::ProducerToken> token;

  // The audio thread writes the rest.
  alignas(64) std::atomic<std::uint64_t> taken{0};
  /// Sent when the drain began.
  alignas(64) std::uint64_t visible = 0;
  std::array<Command, Queue::BLOCK_SIZE> batch;
  std::size_t next = 0;
  std::size_t count = 0;

  const Command* head(Queue& queue) noexcept {
    if (next == count) {
      const std::uint64_t before = taken.load(std::memory_order_relaxed);
      if (before == visible) return nullptr;
      const auto wanted =
          static_cast<std::size_t>(std::min<std::uint64_t>(visible - before, batch.size()));
      next = 0;
      count = queue.try_dequeue_bulk_from_producer(*token, batch.begin(), wanted);
      taken.store(before + count, std::memory_order_release);
    }
    return next < count ? &batch[next] : nullptr;
  }
};

struct Lanes::Storage {
  explicit Storage(std::size_t commands_per_lane) : queue(commands_per_lane * kLaneCount) {
    // A producer keeps the blocks that it has used, so filling each lane once gives it its share.
    std::vector<Command> filler(commands_per_lane);
    for (Lane& lane : lanes) {
      if (!lane.token.emplace(queue).valid()) throw std::bad_alloc();
      queue.enqueue_bulk(*lane.token, filler.begin(), filler.size());
      queue.try_dequeue_bulk_from_producer(*lane.token, filler.begin(), filler.size());
    }
  }

  Queue queue;
  std::array<Lane, kLaneCount> lanes;
  /// Those with commands in this drain.
  std::vector<Lane*> active = with_room_for<Lane*>(kLaneCount);
};

Lanes::Lanes(std::size_t capacity) {
  const std::size_t blocks = capacity / (kLaneCount * 3 / 4) / Queue::BLOCK_SIZE + 1;
  lane_capacity_ = blocks * Queue::BLOCK_SIZE;
  storage_ = std::make_unique<Storage>(blocks * Queue::BLOCK_SIZE + kSpareCommands);
}

Lanes::~Lanes() = default;

bool Lanes::push(Command command) noexcept {
  const std::size_t first = hint_.load(std::memory_order_relaxed);
  for (std::size_t attempt = 0; attempt < kSweeps * kLaneCount; ++attempt) {
    const std::size_t index = (first + attempt) % kLaneCount;
    Lane& lane = storage_->lanes[index];
    std::uint64_t state = lane.state.load(std::memory_order_relaxed);
    // `taken` pairs with the release in `head`, and `state` with the last borrower's below.
    if ((state & Lane::kBorrowed) != 0 ||
        state / Lane::kOneSent - lane.taken.load(std::memory_order_acquire) >= lane_capacity_ ||
        !lane.state.compare_exchange_strong(state, state | Lane::kBorrowed,
                                            std::memory_order_acquire)) {
      continue;
    }
    if (index != first) hint_.store(index, std::memory_order_relaxed);
    command.ticket = tickets_.fetch_add(1, std::memory_order_release);
    const bool sent = storage_->queue.try_enqueue(*lane.token, command);
    lane.state.store(sent ? state + Lane::kOneSent : state, std::memory_order_release);
    return sent;
  }
  return false;
}

std::uint64_t Lanes::depth() const noexcept {
  // Pairs with the release in `find_front`, so that the tickets are not older than this count.
  const std::uint64_t drained = drained_.load(std::memory_order_acquire);
  return tickets_.load(std::memory_order_relaxed) - drained;
}

void Lanes::open(std::uint64_t end) noexcept {
  end_ = end;
  if (end == popped_) return;
  storage_->active.clear();
  for (Lane& lane : storage_->lanes) {
    // Pairs with the release in `push`.
    lane.visible = lane.state.load(std::memory_order_acquire) / Lane::kOneSent;
    if (lane.head(storage_->queue) != nullptr) storage_->active.push_back(&lane);
  }
  find_front();
}

void Lanes::pop() noexcept {
  const std::uint64_t ticket = front_->ticket;
  ++front_lane_->next;
  ++popped_;
  front_ = front_lane_->head(storage_->queue);
  if (front_ == nullptr || front_->ticket != ticket + 1 || front_->ticket >= end_) find_front();
}

void Lanes::find_front() noexcept {
  front_ = nullptr;
  std::uint64_t lowest = end_;
  for (Lane* const lane : storage_->active) {
    const Command* const head = lane->head(storage_->queue);
    if (head == nullptr || head->ticket >= lowest) continue;
    lowest = head->ticket;
    front_ = head;
    front_lane_ = lane;
  }
  if (front_ == nullptr) drained_.store(popped_, std::memory_order_release);
}

}  // namespace throng::core
