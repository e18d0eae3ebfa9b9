// Compiles the vector code for each instruction set, and chooses among them at run time.

#include "dsp/kernels.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "dsp/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "dsp/block_ops-inl.hpp"
#include "dsp/filter-inl.hpp"
#include "dsp/interpolate-inl.hpp"

namespace throng::dsp::HWY_NAMESPACE {

Kernels table(Simd simd) {
  return {.simd = simd,
          .mix = mix,
          .interpolate = interpolate,
          .decimate = decimate,
          .sparse_fir = sparse_fir,
          .two_pole = two_pole,
          .add = add,
          .scale = scale,
          .group_peaks = group_peaks,
          .scale_groups = scale_groups,
          .interleave = interleave};
}

}  // namespace throng::dsp::HWY_NAMESPACE

#if HWY_ONCE
namespace throng::dsp {
namespace {

struct Target {
  std::string_view name;
  /// Highway's bit, or none for the fallback.
  std::int64_t bit;
  /// Null if it is not compiled for this architecture.
  Kernels (*table)(Simd);
};

// In the order of `Simd`. Each mixer keeps its own table, so Highway's global choice is not used.
constexpr std::array<Target, 5> kTargets{{
    {"scalar", 0, HWY_CHOOSE_FALLBACK(table)},
    {"neon", HWY_NEON, HWY_CHOOSE_NEON(table)},
    {"sse4", HWY_SSE4, HWY_CHOOSE_SSE4(table)},
    {"avx2", HWY_AVX2, HWY_CHOOSE_AVX2(table)},
    {"avx512", HWY_AVX3, HWY_CHOOSE_AVX3(table)},
}};

}  // namespace

Kernels kernels_for(Simd cap) {
  std::vector<Simd> allowed = supported_simd();
  std::erase_if(allowed, [cap](Simd simd) { return simd > cap; });
  return kTargets[static_cast<std::size_t>(allowed.back())].table(allowed.back());
}

}  // namespace throng::dsp

namespace throng {

std::vector<Simd> supported_simd() {
  // Asking the processor is slow in a virtual machine, and its answer never changes.
  static const std::int64_t available = hwy::SupportedTargets();
  std::vector<Simd> supported;
  for (std::size_t i = 0; i < dsp::kTargets.size(); ++i) {
    const dsp::Target& target = dsp::kTargets[i];
    if (target.table != nullptr && (available & target.bit) == target.bit) {
      supported.push_back(static_cast<Simd>(i));
    }
  }
  return supported;
}

std::string_view to_string(Simd simd) noexcept {
  return dsp::kTargets[static_cast<std::size_t>(simd)].name;
}

std::optional<Simd> parse_simd(std::string_view name) noexcept {
  for (std::size_t i = 0; i < dsp::kTargets.size(); ++i) {
    if (dsp::kTargets[i].name == name) return static_cast<Simd>(i);
  }
  return std::nullopt;
}

}  // namespace throng
#endif
