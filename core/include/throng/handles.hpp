#pragma once

#include <cstdint>

// Handles are plain values that any thread may copy and keep. Each carries a generation, so one
// that is default-made or has outlived its object is harmless: calls on it do nothing.
// A handle means something only to the mixer that gave it out.

namespace throng {

/// One playback. It is false if `play` could not queue the sound.
struct Voice {
  std::uint64_t id = 0;
  explicit constexpr operator bool() const noexcept { return id != 0; }
  constexpr bool operator==(const Voice&) const = default;
};

/// A clip and the rules for playing it.
struct Sound {
  std::uint64_t id = 0;
  explicit constexpr operator bool() const noexcept { return id != 0; }
  constexpr bool operator==(const Sound&) const = default;
};

/// Sounds that share one limit, whatever their buses.
struct Group {
  std::uint64_t id = 0;
  explicit constexpr operator bool() const noexcept { return id != 0; }
  constexpr bool operator==(const Group&) const = default;
};

/// A thing in the world, which voices belong to and follow.
struct Emitter {
  std::uint64_t id = 0;
  explicit constexpr operator bool() const noexcept { return id != 0; }
  constexpr bool operator==(const Emitter&) const = default;
};

/// A state of the mix that can be faded in and out.
struct Snapshot {
  std::uint64_t id = 0;
  explicit constexpr operator bool() const noexcept { return id != 0; }
  constexpr bool operator==(const Snapshot&) const = default;
};

/// One number of an effect or compressor on a bus.
struct Parameter {
  std::uint64_t id = 0;
  explicit constexpr operator bool() const noexcept { return id != 0; }
  constexpr bool operator==(const Parameter&) const = default;
};

/// A node of the mixing tree. Every mixer has the six that are named here.
struct Bus {
  std::uint64_t id = 0;
  explicit constexpr operator bool() const noexcept { return id != 0; }
  constexpr bool operator==(const Bus&) const = default;

  static const Bus master, music, sfx, ui, dialogue, cinematic;
};

inline constexpr Bus Bus::master{0x1'0000'0000};
inline constexpr Bus Bus::music{0x1'0000'0001};
inline constexpr Bus Bus::sfx{0x1'0000'0002};
inline constexpr Bus Bus::ui{0x1'0000'0003};
inline constexpr Bus Bus::dialogue{0x1'0000'0004};
inline constexpr Bus Bus::cinematic{0x1'0000'0005};

}  // namespace throng
