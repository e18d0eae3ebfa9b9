#include "dsp/rate_conversion.hpp"

#include <samplerate.h>

#include <algorithm>
#include <cmath>

namespace throng::dsp {

std::optional<std::vector<float>> convert_rate(std::span<const float> interleaved, int channels,
                                               double ratio, std::int64_t frames_out) {
  // libsamplerate can come out a frame short, so it gets more input than the output spans.
  const auto frames_in =
      static_cast<std::int64_t>(std::ceil(static_cast<double>(frames_out + 2) / ratio)) + 2;
  std::vector<float> in(interleaved.begin(), interleaved.end());
  in.resize(std::max(in.size(), static_cast<std::size_t>(frames_in * channels)));
  std::vector<float> out(static_cast<std::size_t>(frames_out * channels));

  SRC_DATA job{};
  job.data_in = in.data();
  job.data_out = out.data();
  job.input_frames = static_cast<long>(in.size()) / channels;
  job.output_frames = static_cast<long>(frames_out);
  job.src_ratio = ratio;
  if (src_simple(&job, SRC_SINC_MEDIUM_QUALITY, channels) != 0) return std::nullopt;
  if (job.output_frames_gen != frames_out) return std::nullopt;
  return out;
}

}  // namespace throng::dsp
