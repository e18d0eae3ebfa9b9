#pragma once

#include <throng/ranges.hpp>
#include <throng/result.hpp>

#include <cstdint>
#include <string>

namespace throng::assets {

inline Result<void> check_sample_rate(std::int64_t rate) {
  if (rate >= kClipRateRange.min && rate <= kClipRateRange.max) return {};
  return Error{"states a sample rate of " + std::to_string(rate) + " Hz; it may be " +
               std::to_string(kClipRateRange.min) + " to " + std::to_string(kClipRateRange.max)};
}

}  // namespace throng::assets
