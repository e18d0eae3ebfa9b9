#pragma once

#include <throng/mixer.hpp>
#include <throng/result.hpp>

#include <functional>
#include <span>

namespace throng {

struct DeviceFormat {
  int sample_rate = 48'000;
  /// In WAV order, as the mixer's are. A mix with more is folded down to 5.1, stereo or mono. A
  /// mono mix goes to left and right, and any other channels that the mix lacks get silence.
  int channels = 2;
  constexpr bool operator==(const DeviceFormat&) const = default;
};

/// The mix, in a device's format.
class Feed {
 public:
  /// Fills a buffer of any number of whole frames. One thread at a time. It never locks,
  /// allocates, frees, waits or does I/O.
  virtual void fill(std::span<float> interleaved) noexcept THRONG_NONBLOCKING = 0;

 protected:
  ~Feed() = default;
};

/// A way to a sound device. Give one to a `DeviceOutput`, which calls and destroys it on a thread
/// of its own, so each call may block. None may throw.
class Backend {
 public:
  /// Once this returns, the feed must not be in use.
  virtual ~Backend() = default;

  /// Opens the device, in the mixer's format if it can, and gives the format that it got.
  virtual Result<DeviceFormat> open(DeviceFormat wanted) = 0;
  /// From now on, the backend calls `feed.fill` whenever the device needs samples.
  virtual Result<void> start(Feed& feed) = 0;
  /// Called many times a second after `start`. An error says that the device is gone.
  virtual Result<void> check() { return {}; }
};

/// Takes the next block of interleaved samples. An error ends the rendering.
using BlockSink = std::function<Result<void>(std::span<const float> interleaved)>;

}  // namespace throng
