#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace throng::events {

/// Calls `job(0)` to `job(count - 1)`, which start in that order, and returns when all have ended.
/// The caller is one of the threads. `max_threads` of 0 is one for each core.
template <class Job>
void run_in_parallel(std::size_t count, int max_threads, const Job& job) {
  const std::size_t threads =
      std::min<std::size_t>(count, max_threads > 0 ? static_cast<unsigned>(max_threads)
                                                   : std::thread::hardware_concurrency());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) job(index);
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace throng::events
