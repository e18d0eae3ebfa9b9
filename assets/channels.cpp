#include "assets/channels.hpp"

#include <algorithm>

namespace throng::assets {
namespace {

using enum Speaker;

/// Seventh-order ambisonics.
constexpr int kMostChannels = 64;
constexpr float kHalfPower = 0.70710678f;

std::array<float, 2> stereo_gains(Speaker speaker) {
  switch (speaker) {
    case front_left:
    case front_left_of_centre:
      return {1, 0};
    case front_right:
    case front_right_of_centre:
      return {0, 1};
    case front_centre:
      return {kHalfPower, kHalfPower};
    case back_left:
    case side_left:
    case top_front_left:
    case top_back_left:
      return {kHalfPower, 0};
    case back_right:
    case side_right:
    case top_front_right:
    case top_back_right:
      return {0, kHalfPower};
    case low_frequency:
      return {0, 0};
    default:
      return {0.5f, 0.5f};
  }
}

}  // namespace

Result<void> check_channels(std::int64_t channels) {
  if (channels >= 1 && channels <= kMostChannels) return {};
  return Error{"states " + std::to_string(channels) + " channels; a file may have 1 to " +
               std::to_string(kMostChannels)};
}

std::vector<Speaker> speakers_of_mask(std::int64_t mask, int channels) {
  // Mono, stereo, 3.0, quad, 5.0, 5.1, 6.1 and 7.1. More channels begin as 7.1 does.
  constexpr int kUsualMasks[] = {0x4, 0x3, 0x7, 0x33, 0x37, 0x3F, 0x70F, 0x63F};
  constexpr int kBits = static_cast<int>(unknown);
  if (mask % (1 << kBits) == 0) mask = kUsualMasks[std::clamp(channels, 1, 8) - 1];
  std::vector<Speaker> speakers;
  for (int bit = 0; bit < kBits; ++bit) {
    if ((mask >> bit & 1) != 0) speakers.push_back(static_cast<Speaker>(bit));
  }
  speakers.resize(static_cast<std::size_t>(channels), unknown);
  return speakers;
}

std::vector<Speaker> vorbis_speakers(int channels) {
  switch (channels) {
    case 3:
      return {front_left, front_centre, front_right};
    case 5:
      return {front_left, front_centre, front_right, back_left, back_right};
    case 6:
      return {front_left, front_centre, front_right, back_left, back_right, low_frequency};
    case 7:
      return {front_left, front_centre, front_right,  side_left,
              side_right, back_centre,  low_frequency};
    case 8:
      return {front_left, front_centre, front_right, side_left,
              side_right, back_left,    back_right,  low_frequency};
    default:
      return speakers_of_mask(0, channels);
  }
}

Fold::Fold(std::span<const Speaker> speakers, int channels_out)
    : channels_out_(static_cast<std::size_t>(channels_out)) {
  // Two channels are left and right, whatever the file calls them.
  constexpr Speaker kStereo[] = {front_left, front_right};
  if (speakers.size() == 2) speakers = kStereo;
  for (const Speaker speaker : speakers) {
    const auto [left, right] = stereo_gains(speaker);
    gains_.push_back({channels_out == 1 ? (left + right) / 2 : left, right});
  }
}

void Fold::apply(std::span<const float> in, std::span<float> out) const noexcept {
  const std::size_t channels_in = gains_.size();
  for (std::size_t frame = 0; frame < out.size() / channels_out_; ++frame) {
    std::array<float, 2> sum{};
    for (std::size_t from = 0; from < channels_in; ++from) {
      const float sample = in[frame * channels_in + from];
      sum = {sum[0] + sample * gains_[from][0], sum[1] + sample * gains_[from][1]};
    }
    out[frame * channels_out_] = sum[0];
    if (channels_out_ == 2) out[frame * 2 + 1] = sum[1];
  }
}

}  // namespace throng::assets
