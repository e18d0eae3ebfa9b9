#pragma once

#include <throng/clip.hpp>
#include <throng/result.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace throng {

namespace core {
class PushedFrames;
}

struct PcmQueueSettings {
  int sample_rate = 48'000;
  /// 1 or 2.
  int channels = 1;
  /// How much it holds: 0.05 to 60 s.
  Seconds capacity{0.5};
  /// How much must be queued before its voice starts, or goes on after running dry. At most half
  /// the capacity.
  Seconds prebuffer{};
};

/// Audio that the game makes as it goes: voice chat, a synthesiser, a video's sound. Make a sound
/// of `clip()` and play it; it has one voice at a time. When the queue runs dry the voice fades
/// and waits, so nothing is skipped. Copies share one queue.
class PcmQueue {
 public:
  static Result<PcmQueue> create(const PcmQueueSettings& settings);

  const Clip& clip() const noexcept { return clip_; }

  // One thread at a time. These never lock, allocate or wait, so a tick hook may call them.

  /// Takes as many whole frames as there is room for, and returns how many. NaN becomes silence.
  std::int64_t write(std::span<const float> interleaved) noexcept;
  /// No more will come. The voice finishes when it has played the rest.
  void finish() noexcept;

  // Any thread. As of the last tick.

  std::int64_t frames_free() const noexcept;
  std::int64_t frames_queued() const noexcept;
  std::int64_t frames_played() const noexcept;

 private:
  PcmQueue(std::shared_ptr<core::PushedFrames> frames, Clip clip);

  std::shared_ptr<core::PushedFrames> frames_;
  Clip clip_;
};

}  // namespace throng
