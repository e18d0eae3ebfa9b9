#pragma once

#include "events/live/inbox.hpp"

#include <throng/mixer.hpp>

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

namespace throng::events {

/// Runs a `Player` on the audio thread, and brings it the game's messages and the latest `Table`,
/// which is all that it knows of the banks. A table may be another in each tick, so a player keeps
/// no pointer into one that is older than its last `begin_tick`.
template <class Player>
class Runner {
 public:
  using Table = typename Player::Table;
  using Message = typename Player::Message;

  explicit Runner(Mixer& mixer) : mixer_(mixer), shared_(std::make_shared<Shared>(mixer)) {}
  ~Runner() {
    // A tick may be under way. In sequential order, it sees this or we see its voices.
    shared_->is_closed = true;
    shared_->player.stop_voices();
    mixer_.swap_observer(edition_, nullptr);
  }
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  /// For what the player offers to other threads.
  Player& player() const noexcept { return shared_->player; }
  Inbox<Message>& inbox() const noexcept { return shared_->inbox; }

  /// Any thread but the audio thread.
  void install(Table table) {
    const std::scoped_lock lock(mutex_);
    auto next = std::make_shared<Edition>(shared_, std::move(table), shared_->editions + 1);
    ++shared_->editions;
    mixer_.swap_observer(edition_, next);
    edition_ = std::move(next);
  }
  /// The same. There must have been an `install`.
  std::shared_ptr<const Table> table() const {
    const std::scoped_lock lock(mutex_);
    return {edition_, &edition_->table};
  }

 private:
  /// The mixer may hold this for a tick longer than the runner lasts.
  struct Shared {
    explicit Shared(Mixer& mixer) : player(mixer) {}

    Player player;
    Inbox<Message> inbox;
    std::atomic<std::uint64_t> editions = 0;
    std::atomic<bool> is_closed = false;
  };

  struct Edition final : Observer {
    Edition(std::shared_ptr<Shared> with, Table contents, std::uint64_t count)
        : shared(std::move(with)), table(std::move(contents)), number(count) {}

    void before_tick(std::int64_t frame) noexcept override {
      Player& player = shared->player;
      player.begin_tick(table, frame);
      shared->inbox.open();
      // A message may name what only a newer table has, and then it waits for that.
      if (shared->editions == number) {
        shared->inbox.drain([&](const Message& message) { player.take(message); });
      }
      player.end_tick();
      if (shared->is_closed) player.stop_voices();
    }
    void on_end(const Notice& notice, std::uint32_t /*index*/) noexcept override {
      shared->player.note_end(notice);
    }

    const std::shared_ptr<Shared> shared;
    const Table table;
    const std::uint64_t number;
  };

  Mixer& mixer_;
  std::shared_ptr<Shared> shared_;
  mutable std::mutex mutex_;
  std::shared_ptr<Edition> edition_;
};

}  // namespace throng::events
