throng_find_dependency(concurrentqueue HEADER concurrentqueue.h
                       SUFFIXES concurrentqueue moodycamel concurrentqueue/moodycamel
                       PACKAGE libconcurrentqueue-dev)

throng_add_library(core
  admission.cpp
  admission_again.cpp
  bus_checks.cpp
  bus_flow.cpp
  bus_graph.cpp
  bus_install.cpp
  bus_mixdown.cpp
  bus_numbers.cpp
  bus_sweep.cpp
  bus_table.cpp
  bus_wiring.cpp
  catalog.cpp
  clip.cpp
  cooldowns.cpp
  curve.cpp
  dimensions.cpp
  effect_chain.cpp
  effect_linker.cpp
  engine.cpp
  lanes.cpp
  lifecycle.cpp
  mixer.cpp
  mixer_bus_setup.cpp
  mixer_buses.cpp
  mixer_playback.cpp
  mixer_space.cpp
  names.cpp
  overflow.cpp
  parameter_table.cpp
  pcm_queue.cpp
  ranking.cpp
  reporter.cpp
  route.cpp
  seating.cpp
  snapshot_stack.cpp
  snapshot_table.cpp
  sound_data.cpp
  sound_edition.cpp
  sound_table.cpp
  space.cpp
  space_rules.cpp
  stacking.cpp
  steering.cpp
  stream_feeder.cpp
  stream_plan.cpp
  stream_voices.cpp
  strip.cpp
  voice.cpp
  voice_mixer.cpp
  voice_pool.cpp
  voice_slots.cpp
  world.cpp)
target_link_libraries(throng_core PUBLIC throng::dsp
                      PRIVATE throng_deps::concurrentqueue throng_deps::highway Threads::Threads)

# Nothing reads errno, and setting it puts a branch beside every square root.
if(NOT MSVC)
  target_compile_options(throng_core PRIVATE -fno-math-errno)
endif()
throng_batch(throng_core)
