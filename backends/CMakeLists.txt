throng_find_dependency(rtaudio HEADER RtAudio.h SUFFIXES rtaudio LIBRARY rtaudio
                       PACKAGE librtaudio-dev)
throng_find_dependency(samplerate HEADER samplerate.h LIBRARY samplerate PACKAGE libsamplerate0-dev)

throng_add_library(backends
  device_output.cpp
  downmix.cpp
  mixer_feed.cpp
  offline.cpp
  paced_backend.cpp
  rtaudio_stream.cpp
  system_backend.cpp)
target_link_libraries(throng_backends PUBLIC throng::core
                      PRIVATE throng_deps::rtaudio throng_deps::samplerate Threads::Threads)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Only to keep it from printing while RtAudio looks for a device.
  throng_find_dependency(alsa HEADER alsa/asoundlib.h LIBRARY asound PACKAGE libasound2-dev)
  # For surround, which RtAudio gives to the wrong speakers there.
  throng_find_dependency(pulse HEADER pulse/pulseaudio.h LIBRARY pulse PACKAGE libpulse-dev)
  throng_find_dependency(pulse_simple HEADER pulse/simple.h LIBRARY pulse-simple
                         PACKAGE libpulse-dev)
  target_sources(throng_backends PRIVATE pulse_surround.cpp)
  target_link_libraries(throng_backends
                        PRIVATE throng_deps::alsa throng_deps::pulse_simple throng_deps::pulse)
  target_compile_definitions(throng_backends PRIVATE THRONG_HAS_ALSA THRONG_HAS_PULSE)
endif()
