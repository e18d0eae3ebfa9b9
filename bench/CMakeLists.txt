if(NOT THRONG_BUILD_EXAMPLES)
  message(FATAL_ERROR "The benchmarks use the demo's battle: turn on THRONG_BUILD_EXAMPLES")
endif()
if(NOT (THRONG_WITH_SNDFILE AND THRONG_WITH_FLAC AND THRONG_WITH_VORBIS AND THRONG_WITH_OPUS
        AND THRONG_WITH_MP3))
  message(FATAL_ERROR "The benchmarks use every decoder: turn on each THRONG_WITH_ option")
endif()
find_package(benchmark REQUIRED)
find_package(tomlplusplus REQUIRED)
include(peers.cmake)

add_executable(throng-bench
  main.cpp
  engines/contenders.cpp
  engines/same_work.cpp
  engines/throng_engine.cpp
  engines/work.cpp
  files/bare_decoders.cpp
  files/bare_toml.cpp
  files/music_files.cpp
  harness/measure.cpp
  harness/report.cpp
  harness/results.cpp
  suites/battle.cpp
  suites/crowd_timing.cpp
  suites/effects.cpp
  suites/events.cpp
  suites/least_loss.cpp
  suites/loading.cpp
  suites/memory.cpp
  suites/mixing.cpp
  suites/quality.cpp
  suites/space.cpp
  suites/starting.cpp
  suites/stealing.cpp
  suites/streaming.cpp
  # Compiled here too, since the benchmarks may be built without the tests.
  "${PROJECT_SOURCE_DIR}/tests/support/signals.cpp")
throng_configure(throng-bench)
throng_precompile(throng-bench)
target_link_libraries(throng-bench PRIVATE throng_battle benchmark::benchmark Threads::Threads
  throng_deps::flac throng_deps::mpg123 throng_deps::opus throng_deps::opusfile throng_deps::sndfile
  throng_deps::vorbisfile tomlplusplus::tomlplusplus)
throng_link_openal(throng-bench)
throng_link_faudio(throng-bench)
