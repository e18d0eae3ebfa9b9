if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(throng_sound_server STATIC ../support/sound_server.cpp)
  target_link_libraries(throng_sound_server PUBLIC throng_test_support throng::backends)
endif()
