#pragma once

#include <throng/ranges.hpp>

#include "core/ids.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

namespace throng::core {

inline std::uint32_t bits_of(float value) noexcept { return std::bit_cast<std::uint32_t>(value); }

/// One playback call on its way to the audio thread.
struct Command {
  enum class Kind : std::uint8_t {
    // For a voice.
    /// Its value is 1 if the voice has been stopped before.
    stop,
    pause,
    seek,
    volume,
    pitch,
    pan,
    release,
    lowpass,
    highpass,
    send,
    // For a bus.
    bus_pause,
    bus_volume,
    bus_level,
    bus_pitch,
    bus_clear,
    bus_mono,
    /// One kind for each of a bus's send slots.
    bus_send,
    // Each for a handle of its own.
    snapshot = bus_send + kMaxSends,
    parameter,
    /// Its options wait in the voice's slot.
    play,
  };

  /// Its place in the order of all calls.
  std::uint64_t ticket = 0;
  /// The index in the handle.
  std::uint32_t index = 0;
  /// A frame, a flag or the bits of a float.
  std::uint32_t value = 0;
  std::int32_t fade_frames = 0;
  /// The caller has checked the whole generation. The low bits guard the trip through the queue.
  std::uint16_t generation = 0;
  Kind kind = Kind::play;

  template <class Handle>
  static Command to(Handle target, Kind kind, std::uint32_t value = 0,
                    int fade_frames = 0) noexcept {
    return {0, index_of(target), value, fade_frames, low_generation(target), kind};
  }
  template <class Handle>
  static std::uint16_t low_generation(Handle handle) noexcept {
    return static_cast<std::uint16_t>(generation_of(handle));
  }

  template <class Handle>
  bool is_for(Handle handle) const noexcept {
    return handle && low_generation(handle) == generation;
  }
  static Kind send_kind(std::size_t slot) noexcept {
    return static_cast<Kind>(static_cast<std::size_t>(Kind::bus_send) + slot);
  }
  std::size_t send_slot() const noexcept {
    return static_cast<std::size_t>(kind) - static_cast<std::size_t>(Kind::bus_send);
  }
  float number() const noexcept { return std::bit_cast<float>(value); }
};

}  // namespace throng::core
