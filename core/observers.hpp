#pragma once

#include <throng/observer.hpp>

#include "core/exchange.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace throng::core {

/// A mixer's observers, in the order in which they were added.
class Observers {
 public:
  // Any thread but the audio thread.

  void swap(const std::shared_ptr<Observer>& removed, std::shared_ptr<Observer> added) {
    // An observer that this lets go of is destroyed after the lock is released.
    List before;
    const std::scoped_lock lock(mutex_);
    before = wanted_;
    const auto place = std::ranges::find(wanted_, removed);
    (place != wanted_.end() ? *place : wanted_.emplace_back()) = std::move(added);
    std::erase(wanted_, nullptr);
    lists_.offer(wanted_);
  }
  void collect() { lists_.collect(); }

  // Audio thread.

  void adopt() noexcept {
    lists_.adopt([this](const List& list) { current_ = list; });
  }
  auto begin() const noexcept { return current_.begin(); }
  auto end() const noexcept { return current_.end(); }

 private:
  using List = std::vector<std::shared_ptr<Observer>>;

  std::mutex mutex_;
  List wanted_;
  Handoff<List> lists_;
  std::span<const std::shared_ptr<Observer>> current_;
};

}  // namespace throng::core
