#pragma once

#include <throng/space.hpp>

#include <cstddef>
#include <vector>

// What an engine is asked to mix, in terms that all of them share.

namespace throng::bench {

/// Every engine mixes at this rate.
inline constexpr int kOutputRate = 48'000;

struct VoiceSpec {
  std::size_t clip = 0;
  float gain = 1;
  float pitch = 1;
  /// -1 is left and 1 is right.
  float pan = 0;
  int from_frame = 0;
};

/// What is done to every voice besides mixing it.
struct Treatment {
  /// Each voice is a source in space, in place of its pan. Its gain is that at one metre.
  bool positional = false;
  /// Through the engine's own low-pass filter.
  bool lowpass = false;
  /// Also sent to one reverb, with a decay of 1.5 seconds.
  bool reverb = false;
  int speakers = 2;
};

struct Work {
  /// Interleaved. Each loops as a whole.
  std::vector<std::vector<float>> clips{};
  int clip_rate = 44'100;
  int channels = 1;
  std::vector<VoiceSpec> voices{};
  /// How many of them Throng may mix. 0: all.
  int real_voices = 0;
  Treatment treatment{};

  int mixed_voices() const {
    return real_voices > 0 ? real_voices : static_cast<int>(voices.size());
  }
};

/// Many looping voices over 32 clips of one second.
struct Crowd {
  int voices = 128;
  int clip_rate = 44'100;
  int channels = 1;
  float pitch = 1;
  /// Each voice's pitch is within this share of `pitch`.
  float pitch_spread = 0.06f;
  int real_voices = 0;
  Treatment treatment{};
};

/// The voices of a crowd take this many pan positions in turn.
inline constexpr std::size_t kPanPositions = 8;

inline constexpr double kToneAmplitude = 0.4;
/// The tone in one channel of one of a crowd's clips.
double tone_hz(std::size_t clip, std::size_t channel);

/// The clips are tones on a small constant offset. The offset costs an engine nothing, and makes
/// the mean of its output count the voices that it really mixes. The mix goes over full scale, so
/// that Throng's compressor and limiter have to work.
Work make_work(const Crowd& crowd);

inline constexpr int kMovesPerSecond = 60;

/// Where each voice is at each step of a lap of two seconds. They circle at 12.6 m/s, each around
/// its own point from 6 to 60 metres away.
std::vector<std::vector<Vec3>> make_laps(std::size_t voices);

}  // namespace throng::bench
