#include "tests/core/rig.hpp"

#include <algorithm>
#include <cmath>

namespace throng::test {
namespace {

MixerConfig with_limiter(MixerConfig config, bool limiter) {
  config.limiter = limiter;
  return config;
}

}  // namespace

Clip mono(const Samples& samples, int sample_rate) {
  return *Clip::from_samples(samples, {.sample_rate = sample_rate});
}

Clip stereo(const Samples& samples, int sample_rate) {
  return *Clip::from_samples(interleave(samples, samples),
                             {.sample_rate = sample_rate, .channels = 2});
}

Clip flat(float value, int frames) { return stereo(Samples(frames, value)); }

Clip hum() {
  static const Clip clip = stereo(sine(100, 0.5, kRate));
  return clip;
}

Clip decaying(float amplitude) {
  Samples samples = noise(amplitude, kRate);
  for (int i = 0; i < kRate; ++i) samples[i] *= static_cast<float>(std::pow(1e-3, 1.0 * i / kRate));
  return mono(samples);
}

Rig::Rig(const MixerConfig& config, bool plain) : Mixer(with_limiter(config, !plain)) {
  if (plain) edit(Bus::sfx, [](BusSettings& settings) { settings.compressor.reset(); });
}

Samples Rig::both(int frames, int block) {
  Samples samples(2 * static_cast<std::size_t>(frames));
  for (int at = 0; at < frames; at += block) {
    const auto part = std::span(samples).subspan(2 * at, 2 * std::min(block, frames - at));
    waits ? render_waiting(part) : render(part);
  }
  return samples;
}

float Rig::settled() { return left(2 * kTick).back(); }

const std::vector<Notice>& Rig::notices() {
  while (const auto next = poll()) notices_.push_back(*next);
  return notices_;
}

Notice Rig::notice(Voice voice) {
  for (const Notice& each : notices()) {
    if (each.voice == voice) return each;
  }
  return {};
}

std::string Rig::fate(Voice voice) {
  const Notice found = notice(voice);
  if (!found.voice) return "";
  return std::string(to_string(found.outcome)) + " " + std::string(to_string(found.reason));
}

}  // namespace throng::test
