if(NOT THRONG_BUILD_EXAMPLES)
  message(FATAL_ERROR "The benchmarks use the demo's battle: turn on THRONG_BUILD_EXAMPLES")
endif()
find_package(benchmark REQUIRED)
include(peers.cmake)

add_executable(throng-bench
  main.cpp
  engines/contenders.cpp
  engines/same_work.cpp
  engines/throng_engine.cpp
  engines/work.cpp
  harness/measure.cpp
  harness/report.cpp
  harness/results.cpp
  suites/battle.cpp
  suites/least_loss.cpp
  suites/memory.cpp
  suites/mixing.cpp
  suites/quality.cpp
  suites/starting.cpp
  suites/stealing.cpp
  # Compiled here too, since the benchmarks may be built without the tests.
  "${PROJECT_SOURCE_DIR}/tests/support/signals.cpp")
throng_configure(throng-bench)
target_link_libraries(throng-bench PRIVATE throng_battle benchmark::benchmark Threads::Threads)
throng_link_openal(throng-bench)
throng_link_faudio(throng-bench)
