#pragma once

#include <throng/backend.hpp>
#include <throng/mixer.hpp>
#include <throng/result.hpp>

#include <cstdint>
#include <memory>
#include <string>

namespace throng {

enum class DeviceState : std::uint8_t {
  /// Waiting for the first play, or for `open`. The mixer's clock stands still.
  closed,
  /// The clock still stands, so the start of the first sound is kept.
  opening,
  playing,
  /// There is no device, or it has gone. A thread renders in its place, so voices still end.
  no_device,
};

struct DeviceStatus {
  DeviceState state = DeviceState::closed;
  /// While `playing`, the device's format. The mix is converted if it differs.
  DeviceFormat format{};
  /// With `no_device`, why.
  std::string reason{};
};

/// Plays a mixer in real time, and runs its `collect`. The device opens in the background on the
/// first play. Every call is safe from any thread but the audio thread.
class DeviceOutput {
 public:
  /// Through the system's default device. The mixer must outlive this, and have no other output.
  explicit DeviceOutput(Mixer& mixer);
  /// Through any backend. A null one is no device.
  DeviceOutput(Mixer& mixer, std::unique_ptr<Backend> backend);
  /// Closes the device at once: what it has buffered, some tens of milliseconds, may go unheard.
  ~DeviceOutput();
  DeviceOutput(const DeviceOutput&) = delete;
  DeviceOutput& operator=(const DeviceOutput&) = delete;

  /// Begins to open the device without waiting for a play, and returns at once.
  void open();
  /// Calls `open` and waits for the outcome. The error is the reason why there is no device.
  Result<DeviceFormat> open_and_wait();
  /// Never waits for the device.
  DeviceStatus status() const;

 private:
  class Supervisor;
  std::unique_ptr<Supervisor> supervisor_;
};

}  // namespace throng
