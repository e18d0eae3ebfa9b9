#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace throng::core {

/// A thread whose sleep ends when it is destroyed. Declare it after the members that it uses.
/// Core starts none; it is here for the folders that do.
/// It stands in for `std::jthread`, which Apple's older toolchains lack.
class Worker {
 public:
  using Clock = std::chrono::steady_clock;

  Worker() = default;
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  ~Worker() {
    {
      const std::scoped_lock lock(mutex_);
      stopping_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable()) thread_.join();
  }

  /// At most once.
  template <class Function>
  void start(Function function) {
    thread_ = std::thread(std::move(function));
  }

  /// For the thread itself. False means that it must return.
  bool sleep_until(Clock::time_point time) {
    std::unique_lock lock(mutex_);
    return !wake_.wait_until(lock, time, [this] { return stopping_; });
  }
  bool sleep_for(Clock::duration duration) { return sleep_until(Clock::now() + duration); }

 private:
  std::mutex mutex_;
  std::condition_variable wake_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace throng::core
