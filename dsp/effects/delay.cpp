#include "dsp/effects/echoing.hpp"

#include <algorithm>

namespace throng::dsp {
namespace {

/// At 1 kHz. With full damping, each echo is 3 dB duller at 3.2 kHz.
constexpr double kDampingNepers = 0.034;

/// The taps of the first channel's line.
struct EchoTaps {
  Tap heard;
  Tap fed_back;
  bool operator==(const EchoTaps&) const = default;

  int reach_frames() const noexcept { return fed_back.age + fed_back.reach(); }
};

class Delay final : public EchoingEffect {
 public:
  explicit Delay(const DelaySettings& settings) : EchoingEffect(settings) {}

 private:
  void allocate_lines() override {
    ring_ = {};
    for (int i = 0; i < format().channels; ++i) {
      lines_[static_cast<std::size_t>(i)] = ring_.add_line(frames_in(Seconds{kMaxDelayMs / 1000}));
    }
    ring_.allocate();
  }

  void follow_settings(bool at_once) noexcept override {
    const auto& wanted = settings<DelaySettings>();
    const int delay = std::max(kChunkFrames, frames_in(wanted.time));
    target_ = {plain_tap(0, delay, 1),
               damped_tap(0, delay, wanted.feedback, kDampingNepers * wanted.damping,
                          format().sample_rate)};
    if (at_once) {
      taps_ = next_ = target_;
      fade_.aim(1, 0);
    }
    aim_mix(wanted.wet, wanted.dry, at_once);
  }

  // A new time is a crossfade, which bends no pitch. One that comes meanwhile waits its turn.
  float echo(const EffectBlock& chunk, Wet& wet) noexcept override {
    if (!fade_.moving() && next_ != target_) {
      next_ = target_;
      fade_ = Ramp<Straight>(0);
      aim(fade_, 1, false);
    }
    const bool fading = fade_.moving();
    const Sweep share = next_sweep(fade_);
    const auto read = [&](int line, Tap EchoTaps::* which, Chunk& out) {
      const Tap tap = on_line(taps_.*which, line);
      const Tap next = fading ? on_line(next_.*which, line) : tap;
      kernels().read(ring_, tap, fading ? &next : nullptr, share, out);
    };

    float written = 0;
    for (std::size_t i = 0; i < static_cast<std::size_t>(chunk.channels); ++i) {
      Chunk sum;
      read(lines_[i], &EchoTaps::heard, wet[i]);
      read(lines_[i], &EchoTaps::fed_back, sum);
      kernels().blend(sum.data(), {1, 1}, chunk.channel(static_cast<int>(i)).data(), {1, 1});
      written += kernels().magnitude(sum.data());
      std::ranges::copy(sum, ring_.at(lines_[i]));
    }
    ring_.publish();
    ring_.advance();
    history_frames_ = std::min(history_frames_ + kChunkFrames, kAllHistory);
    if (fading && !fade_.moving()) taps_ = next_;
    return written;
  }

  /// Also erases whatever the tap would read from before the lines were cleared. Erasing it all at
  /// once could take longer than a tick.
  Tap on_line(Tap tap, int line) noexcept {
    const int oldest = tap.age + tap.reach();
    if (oldest > history_frames_) {
      const int youngest = std::max(history_frames_, tap.age - tap.reach() - kChunkFrames) + 1;
      ring_.erase(line + youngest, line + oldest);
    }
    tap.age += line;
    return tap;
  }

  int reach_frames() const noexcept override {
    return std::max(taps_.reach_frames(), next_.reach_frames());
  }
  void clear_lines() noexcept override { history_frames_ = 0; }

  static constexpr int kAllHistory = 1 << 30;

  Ring ring_;
  std::array<int, kMaxEffectChannels> lines_{};
  int history_frames_ = 0;
  EchoTaps taps_;
  EchoTaps next_;
  EchoTaps target_;
  Ramp<Straight> fade_;
};

}  // namespace

std::shared_ptr<Effect> make_delay(const DelaySettings& settings) {
  return std::make_shared<Delay>(settings);
}

}  // namespace throng::dsp
