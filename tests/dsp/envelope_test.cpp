#include "dsp/envelope.hpp"

#include <gtest/gtest.h>

#include "tests/support/signals.hpp"

namespace throng::test {
namespace {

/// A quiet word, half a second of silence, a loud word, and silence again.
Samples two_words() {
  Samples samples = sine(500, 0.1, 12'000);
  samples.resize(36'000);
  const Samples loud = sine(500, 0.8, 12'000);
  samples.insert(samples.end(), loud.begin(), loud.end());
  samples.resize(60'000);
  return samples;
}

dsp::Envelope envelope_of(const Samples& samples) {
  dsp::Envelope envelope(std::ssize(samples), 48'000);
  envelope.measure(samples, 1);
  envelope.finish();
  return envelope;
}

TEST(Envelope, SeesJustAheadAndAllThatRemains) {
  const dsp::Envelope envelope = envelope_of(two_words());
  const auto at = [&](int frame) { return envelope.at(dsp::to_fixed(frame)); };
  EXPECT_NEAR(at(0).loudness, 0.0707, 1e-3);
  EXPECT_NEAR(at(0).remaining, 0.8, 1e-3);
  EXPECT_EQ(at(20'000).peak, 0);
  EXPECT_NEAR(at(20'000).remaining, 0.8, 1e-3);
  EXPECT_GT(at(34'500).peak, 0.7);
  EXPECT_EQ(at(50'000).remaining, 0);
  EXPECT_EQ(at(60'000).remaining, 0);
}

TEST(Envelope, SeesAroundALoopAndNotPastIt) {
  const Samples samples = two_words();
  const dsp::Waveform clip(samples, 1);
  const dsp::Envelope envelope(envelope_of(samples),
                               dsp::Timeline(clip, dsp::Course::looping(0, 30'000)), 0);
  EXPECT_EQ(envelope.at(dsp::to_fixed(20'000)).peak, 0);
  EXPECT_NEAR(envelope.at(dsp::to_fixed(20'000)).remaining, 0.1, 1e-3);
  EXPECT_NEAR(envelope.at(dsp::to_fixed(29'500)).peak, 0.1, 1e-3);
}

}  // namespace
}  // namespace throng::test
