#pragma once

#include <array>

// The interpolation kernel and its filters. design_kernel.py derives the constants.
//
// A long kernel is needed only to be flat and reject images at once. This one has six taps and only
// rejects images; the prefilter undoes its droop once, when a clip is loaded.

namespace throng::dsp {

/// Output between frames n and n + 1 reads frames n - 2 to n + 3.
inline constexpr int kTapsBefore = 2;
inline constexpr int kTaps = 6;

/// The weight of a pair's right tap, as a polynomial in t = 2 * fraction - 1, lowest power first.
/// The left tap's is the same at -t. The inner pair follows from these two, because the kernel
/// passes constants and slopes exactly. The weights add up to 2.
inline constexpr std::array<float, 6> kMiddlePair{0.202553686f,  0.220892821f,  0.071550687f,
                                                  -0.004024779f, -0.006140393f, -0.000599961f};
inline constexpr std::array<float, 5> kOuterPair{0.005942676f, 0.016727964f, 0.018286437f,
                                                 0.009119986f, 0.001618836f};

/// The taps at odd distances of a half-band filter whose centre is 0.5. At 96 kHz it passes 18 kHz
/// and takes 84 dB off 30 kHz and up.
inline constexpr std::array<float, 10> kHalfBand{
    0.315527209f,  -0.098007491f, 0.050965467f,  -0.029226166f, 0.016788900f,
    -0.009231211f, 0.004692004f,  -0.002117520f, 0.000794416f,  -0.000216080f};
/// Input frames that it needs before the first output's own.
inline constexpr int kHalfBandReach = 2 * kHalfBand.size();

/// The kernel's weights at distances 0, 1 and 2 when it stands on a frame.
constexpr std::array<double, 3> weights_on_frame() {
  const auto value_at_one = [](const auto& polynomial) {
    double sum = 0;
    for (const float coefficient : polynomial) sum += coefficient;
    return sum;
  };
  const double near = value_at_one(kMiddlePair);
  const double far = value_at_one(kOuterPair);
  return {2 - 2 * near - 2 * far, near, far};
}

}  // namespace throng::dsp
