throng_add_test(director
  SOURCES bad_keys_test.cpp banks_test.cpp events_test.cpp layers_test.cpp reload_test.cpp trace_test.cpp
  LIBRARIES throng::throng throng_test_rig)
throng_add_test(director_threads LABEL threads SOURCES threads_test.cpp
                LIBRARIES throng::throng throng_test_rig)
throng_add_test(director_memory SOURCES memory_test.cpp ../support/counted_heap.cpp
                LIBRARIES throng::throng throng_test_rig)
foreach(test test_director test_director_threads test_director_memory)
  target_compile_definitions(${test} PRIVATE THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endforeach()
