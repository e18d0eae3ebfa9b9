throng_add_test(backends SOURCES mixer_feed_test.cpp offline_test.cpp pacing_test.cpp
                LIBRARIES throng::backends throng_deps::samplerate)

throng_add_test(backend_threads LABEL threads
                SOURCES device_output_test.cpp own_backend_test.cpp paced_backend_test.cpp
                        shutdown_test.cpp
                LIBRARIES throng::backends)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(throng_sound_server STATIC ../support/sound_server.cpp)
  target_link_libraries(throng_sound_server PUBLIC throng_test_support throng::backends)

  throng_add_test(device LABEL device SOURCES sound_server_test.cpp LIBRARIES throng_sound_server)
endif()
