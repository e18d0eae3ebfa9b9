#pragma once

#include <cstdint>

namespace throng {

/// What made a play.
enum class TraceSource : std::uint8_t { game, event, music, dialogue };

}  // namespace throng
