#pragma once

#include <chrono>
#include <thread>

namespace throng::test {

/// Waits for another thread or process to make `condition()` true. The limit only keeps a failing
/// test from hanging, so it is far more than a loaded machine needs.
template <class Condition>
[[nodiscard]] bool eventually(Condition condition) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace throng::test
