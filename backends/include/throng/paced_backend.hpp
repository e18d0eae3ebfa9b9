#pragma once

#include <throng/backend.hpp>

#include <memory>
#include <optional>

namespace throng {

struct PacedBackendSettings {
  /// What the sink takes. None: the mixer's format.
  std::optional<DeviceFormat> format{};
  /// 32 to 8192.
  int block_frames = 256;
  /// Set this if the sink waits until it has room. Its clock then sets the pace.
  bool sink_blocks = false;
};

/// A mixer thread that pushes blocks to a sink in real time: a network stream, a recorder, a
/// device with a `write` call. The sink runs on that thread.
///
/// It does not drift from the steady clock. It makes up for a delay of up to 100 ms, and after a
/// longer one carries on from where it was, without a burst.
std::unique_ptr<Backend> make_paced_backend(BlockSink sink,
                                            const PacedBackendSettings& settings = {});

}  // namespace throng
