throng_find_dependency(concurrentqueue HEADER concurrentqueue.h
                       SUFFIXES concurrentqueue moodycamel concurrentqueue/moodycamel
                       PACKAGE libconcurrentqueue-dev)

throng_add_library(core
  admission.cpp
  bus_graph.cpp
  bus_table.cpp
  catalog.cpp
  clip.cpp
  cooldowns.cpp
  dimensions.cpp
  engine.cpp
  lanes.cpp
  lifecycle.cpp
  mixer.cpp
  mixer_buses.cpp
  mixer_playback.cpp
  mixer_space.cpp
  names.cpp
  overflow.cpp
  pcm_queue.cpp
  ranking.cpp
  reporter.cpp
  route.cpp
  seating.cpp
  sound_data.cpp
  sound_table.cpp
  space.cpp
  space_rules.cpp
  stacking.cpp
  stream_feeder.cpp
  stream_plan.cpp
  stream_voices.cpp
  strip.cpp
  voice.cpp
  voice_mixer.cpp
  voice_pool.cpp
  voice_slots.cpp
  world.cpp)
target_link_libraries(throng_core PUBLIC throng::dsp PRIVATE throng_deps::concurrentqueue Threads::Threads)

# Nothing reads errno, and setting it puts a branch beside every square root.
if(NOT MSVC)
  target_compile_options(throng_core PRIVATE -fno-math-errno)
endif()
