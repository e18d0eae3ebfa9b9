#pragma once

#include <throng/stream.hpp>

#include <atomic>
#include <functional>
#include <memory>

#include "tests/support/signals.hpp"

namespace throng::test {

/// Streams samples from memory. Nothing feeds it unless `feeder` is set.
class FakeStream : public StreamSource, public std::enable_shared_from_this<FakeStream> {
 public:
  static std::shared_ptr<FakeStream> of(Samples interleaved, const ClipFormat& format = {});

  Clip clip() const;
  /// The same samples, in memory.
  Clip loaded() const { return *Clip::from_samples(samples, format); }

  std::string name() const override { return "fake"; }
  Result<std::unique_ptr<StreamReader>> open() const override;
  std::shared_ptr<void> start_feeding(Mixer& mixer) const override {
    return feeder ? feeder(mixer) : nullptr;
  }

  Samples samples;
  ClipFormat format;
  std::function<std::shared_ptr<void>(Mixer&)> feeder;
  /// Runs before each read, with its end. It may block, or fail.
  std::function<Result<void>(std::int64_t end)> on_read;
  mutable std::atomic<int> open_readers = 0;
  mutable std::atomic<int> seeks = 0;
};

}  // namespace throng::test
