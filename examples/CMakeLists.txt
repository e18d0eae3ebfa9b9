add_subdirectory(battle)

add_executable(throng-first-sound first_sound.cpp)
throng_configure(throng-first-sound)
target_link_libraries(throng-first-sound PRIVATE throng::throng)
