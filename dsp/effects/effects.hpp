#pragma once

namespace throng::dsp {

inline constexpr float kMaxDelayMs = 4000;
inline constexpr float kMaxPreDelayMs = 250;

}  // namespace throng::dsp
