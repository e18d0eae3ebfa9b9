#include <throng/stream_thread.hpp>

#include "core/worker.hpp"

#include <atomic>
#include <chrono>

namespace throng {
namespace {

using namespace std::chrono_literals;
using Clock = core::Worker::Clock;

// The audio thread may wake nobody, so the streams are polled.
constexpr auto kBusyPoll = 4ms;
constexpr auto kIdlePoll = 15ms;
constexpr auto kStall = 40ms;
constexpr int kSpares = 3;

/// A read can hang for as long as a disk likes. So each thread that feeds is watched by a spare,
/// which feeds the other streams while it is stuck.
class FeedingThread {
 public:
  FeedingThread(Mixer& mixer, const FeedingThread* watched, int spares)
      : mixer_(mixer), watched_(watched), spares_(spares) {
    worker_.start([this] { run(); });
  }

 private:
  bool is_stuck() const { return Clock::now() - kStall > feeding_since_.load(); }

  void run() {
    Clock::duration pause{};
    while (worker_.sleep_for(pause)) {
      pause = kStall;
      if (watched_ != nullptr && !watched_->is_stuck()) continue;
      if (spare_ == nullptr && spares_ > 0) {
        spare_ = std::make_unique<FeedingThread>(mixer_, this, spares_ - 1);
      }
      feeding_since_ = Clock::now();
      pause = mixer_.feed_streams() ? kBusyPoll : kIdlePoll;
      feeding_since_ = Clock::time_point::max();
    }
    spare_.reset();
  }

  Mixer& mixer_;
  const FeedingThread* const watched_;
  const int spares_;
  std::atomic<Clock::time_point> feeding_since_{Clock::time_point::max()};
  std::unique_ptr<FeedingThread> spare_;
  core::Worker worker_;
};

}  // namespace

std::shared_ptr<void> start_stream_thread(Mixer& mixer) {
  return std::make_shared<FeedingThread>(mixer, nullptr, kSpares);
}

}  // namespace throng
