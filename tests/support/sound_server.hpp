#pragma once

#include <throng/backend.hpp>

#include <cstdint>
#include <memory>

#include "tests/support/signals.hpp"

namespace throng::test {

/// A private sound server, with a recorder on its output. While it exists, the environment leads
/// this process and its children to it and to no other device. Linux only.
class SoundServer {
 public:
  enum class Kind : std::uint8_t {
    /// A machine with no sound device.
    none,
    pulse,
    jack,
  };

  /// If not, the test should skip.
  static bool is_installed(Kind kind);

  /// Returns once the recorder is running. Throws, with the server's log, if it cannot start.
  explicit SoundServer(Kind kind, DeviceFormat format = {});
  ~SoundServer();

  /// What has been played so far, without silent frames: a busy machine puts gaps of silence
  /// anywhere. It trails the playing, so wait for it with `eventually`.
  Samples heard() const;
  /// PulseAudio only. Gives it another default device, "Decoy", which is not recorded.
  void add_decoy();
  /// Ends the server under its clients.
  void kill();

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

/// To compare with `SoundServer::heard`.
Samples without_silent_frames(std::span<const float> interleaved, int channels = 2);

}  // namespace throng::test
