#pragma once

#include <gtest/gtest.h>
#include <throng/mixer.hpp>

#include <chrono>
#include <string>
#include <vector>

#include "tests/support/signals.hpp"

namespace throng::test {

using namespace std::chrono_literals;

inline constexpr int kRate = 48'000;
inline constexpr int kTick = 256;
/// The gain of a centred mono clip on each side.
inline constexpr float kCentre = 0.70710678f;
/// The most that neighbours may differ in `hum` if there is no click.
inline constexpr double kNoClick = 0.02;

Clip mono(const Samples& samples, int sample_rate = kRate);
/// The same on both sides, so that the left output is the samples themselves.
Clip stereo(const Samples& samples, int sample_rate = kRate);
Clip flat(float value, int frames = kRate);
/// A second of 100 Hz at 0.5, which loops.
Clip hum();
/// A second of noise that falls by 60 dB.
Clip decaying(float amplitude = 0.25f);

/// A mixer with no limiter and no compressor, unless `plain` is false.
class Rig : public Mixer {
 public:
  explicit Rig(const MixerConfig& config = {}, bool plain = true);

  Samples both(int frames, int block = 1024);
  Samples left(int frames) { return channel(both(frames), 0); }
  void ticks(int count = 1) { both(count * config().tick_frames); }
  /// The left side once the ramps of the last calls are over.
  float settled();

  Bus bus(const BusSettings& settings) { return *add_bus(settings); }
  template <class Edit>
  void edit(Bus target, Edit change) {
    BusSettings settings = *bus_settings(target);
    change(settings);
    ASSERT_TRUE(configure_bus(target, settings));
  }

  VoiceState state(Voice voice) const { return info(voice).state; }
  /// All so far.
  const std::vector<Notice>& notices();
  Notice notice(Voice voice);
  /// Such as "stolen sound_limit", or "" if there is no notice.
  std::string fate(Voice voice);

  /// Renders as offline work does.
  bool waits = false;

 private:
  std::vector<Notice> notices_;
};

}  // namespace throng::test
