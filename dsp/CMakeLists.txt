throng_find_dependency(highway HEADER hwy/highway.h LIBRARY hwy PACKAGE libhwy-dev)
throng_find_dependency(samplerate HEADER samplerate.h LIBRARY samplerate PACKAGE libsamplerate0-dev)

throng_add_library(dsp
  coherence.cpp
  compressor.cpp
  course.cpp
  effects/band_filter.cpp
  effects/delay.cpp
  effects/echoing.cpp
  effects/effect_kernels.cpp
  effects/effect_settings.cpp
  effects/eq.cpp
  effects/reverb.cpp
  effects/ring.cpp
  effects/room.cpp
  envelope.cpp
  fold_down.cpp
  frame_ring.cpp
  kernels.cpp
  limiter.cpp
  panner.cpp
  prefilter.cpp
  rate_conversion.cpp
  resampler.cpp
  timeline.cpp
  voice_filter.cpp
  waveform.cpp)
target_link_libraries(throng_dsp PRIVATE throng_deps::highway throng_deps::samplerate)

# Only the multiply-adds that the code spells out may be fused, so that a clip loads to the same
# bytes on every instruction set.
if(NOT MSVC)
  target_compile_options(throng_dsp PRIVATE -ffp-contract=off)
endif()
