#include <throng/paced_backend.hpp>

#include <atomic>
#include <vector>

#include "backends/pacing.hpp"
#include "core/worker.hpp"

namespace throng {
namespace {

using core::Worker;

class PacedBackend final : public Backend {
 public:
  PacedBackend(BlockSink sink, const PacedBackendSettings& settings)
      : sink_(std::move(sink)), settings_(settings) {}

  Result<DeviceFormat> open(DeviceFormat wanted) override {
    if (!sink_) return Error{"the paced backend has no sink"};
    format_ = settings_.format.value_or(wanted);
    return format_;
  }

  Result<void> start(Feed& feed) override {
    worker_.start([this, &feed] { run(feed); });
    return {};
  }

  Result<void> check() override {
    // Pairs with the release in `run`.
    return failed_.load(std::memory_order_acquire) ? failure_ : Result<void>{};
  }

 private:
  void run(Feed& feed) {
    const int frames = backends::kBlockFramesRange.clamp(settings_.block_frames);
    std::vector<float> block(static_cast<std::size_t>(frames * format_.channels));
    backends::Pacer pacer(format_.sample_rate, Worker::Clock::now());
    backends::TimePoint due;
    do {
      feed.fill(block);
      if (auto taken = sink_(block); !taken) {
        failure_ = std::move(taken);
        failed_.store(true, std::memory_order_release);
        return;
      }
      if (!settings_.sink_blocks) due = pacer.advance(frames, Worker::Clock::now());
    } while (worker_.sleep_until(due));
  }

  BlockSink sink_;
  PacedBackendSettings settings_;
  DeviceFormat format_;
  Result<void> failure_;
  std::atomic<bool> failed_ = false;
  Worker worker_;
};

}  // namespace

std::unique_ptr<Backend> make_paced_backend(BlockSink sink, const PacedBackendSettings& settings) {
  return std::make_unique<PacedBackend>(std::move(sink), settings);
}

}  // namespace throng
