#pragma once

#include <atomic>
#include <barrier>
#include <chrono>
#include <functional>
#include <thread>
#include <utility>
#include <vector>

namespace throng::bench {

/// Threads that do one job together, each time they are asked.
class Crew {
 public:
  /// The job is given the index of its thread.
  Crew(int size, std::function<void(int)> job)
      : size_(size), job_(std::move(job)), barrier_(size + 1) {
    for (int index = 0; index < size; ++index) threads_.emplace_back([=, this] { work(index); });
  }
  ~Crew() {
    dismissed_ = true;
    barrier_.arrive_and_wait();
    for (std::thread& thread : threads_) thread.join();
  }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  /// Returns when every thread has done the job once.
  void run() {
    awake_ = 0;
    barrier_.arrive_and_wait();
    barrier_.arrive_and_wait();
  }

 private:
  void work(int index) {
    for (barrier_.arrive_and_wait(); !dismissed_; barrier_.arrive_and_wait()) {
      wait_for_the_others();
      job_(index);
      barrier_.arrive_and_wait();
    }
  }

  // Waking takes longer than a short job, so without this the threads would never contend. The
  // wait is bounded since there may be more threads than cores.
  void wait_for_the_others() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds{50};
    ++awake_;
    while (awake_ < size_ && std::chrono::steady_clock::now() < deadline) {
    }
  }

  int size_;
  std::function<void(int)> job_;
  std::barrier<> barrier_;
  std::atomic<int> awake_ = 0;
  bool dismissed_ = false;  // Published by the barrier.
  std::vector<std::thread> threads_;
};

}  // namespace throng::bench
