throng_find_dependency(rapidcheck HEADER rapidcheck.h LIBRARY rapidcheck PACKAGE librapidcheck-dev)

add_library(throng_test_rig STATIC fake_stream.cpp rig.cpp)
target_link_libraries(throng_test_rig PUBLIC throng_test_support)

throng_add_test(core
  SOURCES
    bad_numbers_test.cpp
    budget_test.cpp
    bus_test.cpp
    click_test.cpp
    clip_test.cpp
    emitter_test.cpp
    filter_test.cpp
    lifetime_test.cpp
    limits_test.cpp
    pause_test.cpp
    pcm_queue_test.cpp
    playback_test.cpp
    queue_test.cpp
    random_game_test.cpp
    region_test.cpp
    space_test.cpp
    stacking_test.cpp
    stream_test.cpp
    timing_test.cpp
  LIBRARIES throng_test_rig throng_deps::rapidcheck)

throng_add_test(core_threads LABEL threads SOURCES stream_threads_test.cpp threads_test.cpp
                LIBRARIES throng_test_rig throng::assets)

# It replaces operator new, so it is a program of its own.
throng_add_test(memory SOURCES memory_test.cpp ../support/counted_heap.cpp LIBRARIES throng_test_rig)
