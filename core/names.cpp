#include <throng/settings.hpp>
#include <throng/status.hpp>

#include <array>
#include <cstdlib>

namespace throng {
namespace {

template <class Enum, class... Names>
std::string_view name_of(Enum value, Names... names) noexcept {
  return std::array<std::string_view, sizeof...(names)>{names...}[static_cast<std::size_t>(value)];
}

}  // namespace

std::string_view to_string(Outcome outcome) noexcept {
  return name_of(outcome, "finished", "stopped", "stolen", "refused");
}

std::string_view to_string(Reason reason) noexcept {
  return name_of(reason, "end_of_clip", "requested", "cooldown", "sound_limit", "group_limit",
                 "bus_limit", "tracked_limit", "stream_limit", "stream_failed", "emitter_limit",
                 "emitter_removed");
}

std::string_view to_string(WhenFull rule) noexcept {
  return name_of(rule, "quietest", "oldest", "refuse", "virtualize", "farthest");
}

Result<Simd> simd_from_environment() {
  const char* const name = std::getenv("THRONG_SIMD");
  if (name == nullptr || *name == '\0') return MixerConfig{}.max_simd;
  if (const auto simd = parse_simd(name)) return *simd;
  return Error{std::string("THRONG_SIMD is \"") + name +
               "\"; use avx512, avx2, sse4, neon or scalar"};
}

}  // namespace throng
