#pragma once

#include <cstddef>
#include <cstdint>

namespace throng::core {

/// The random draws of one play. Each is a function of the seed, the play's number and its purpose
/// alone (SplitMix64), so no other draw or verdict can shift it.
class Chance {
 public:
  enum class Purpose : std::uint8_t { pitch, volume, variation };

  Chance(std::uint64_t seed, std::uint64_t play) noexcept : seed_(seed), play_(play) {}

  /// For the whole play, from -1 to 1.
  float spread(Purpose purpose) const noexcept { return centred(bits(purpose, 0)); }
  float spread(Purpose purpose, std::size_t layer) const noexcept {
    return centred(bits(purpose, layer + 1));
  }
  /// Any of `count`, which is at least 2, but `last`.
  std::size_t variation(std::size_t layer, std::size_t count, std::size_t last) const noexcept {
    const std::size_t choices = last < count ? count - 1 : count;
    const auto choice = static_cast<std::size_t>(bits(Purpose::variation, layer + 1) % choices);
    return choice < last ? choice : choice + 1;
  }

 private:
  static std::uint64_t scramble(std::uint64_t bits) noexcept {
    bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31;
  }
  static float centred(std::uint64_t bits) noexcept {
    return static_cast<float>(bits >> 40) * 0x1p-23f - 1;
  }
  std::uint64_t bits(Purpose purpose, std::uint64_t part) const noexcept {
    constexpr std::uint64_t kGoldenGamma = 0x9E37'79B9'7F4A'7C15;
    const std::uint64_t stream = scramble(part << 2 | static_cast<std::uint64_t>(purpose));
    return scramble(scramble(seed_ ^ stream) + play_ * kGoldenGamma);
  }

  std::uint64_t seed_;
  std::uint64_t play_;
};

}  // namespace throng::core
