#pragma once

#include <throng/mixer.hpp>

#include <atomic>
#include <thread>
#include <vector>

namespace throng::test {

/// Renders as fast as it can for as long as it lives.
class AudioThread {
 public:
  explicit AudioThread(Mixer& mixer)
      : thread_([this, &mixer] {
          std::vector<float> block(100 * static_cast<std::size_t>(mixer.config().channels));
          while (!done_) {
            mixer.render(block);
            std::this_thread::yield();
          }
        }) {}
  ~AudioThread() {
    done_ = true;
    thread_.join();
  }

 private:
  std::atomic<bool> done_{false};
  std::thread thread_;
};

template <class Work>
void on_threads(int count, Work work) {
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (int i = 0; i < count; ++i) threads.emplace_back(work, i);
  for (std::thread& thread : threads) thread.join();
}

}  // namespace throng::test
