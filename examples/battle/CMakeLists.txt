# The demo, its test and the benchmarks all fight this one battle.
add_library(throng_battle STATIC
  comparison.cpp
  game.cpp
  music.cpp
  policies.cpp
  script.cpp
  signal.cpp
  sounds.cpp)
throng_configure(throng_battle)
throng_precompile(throng_battle)
target_link_libraries(throng_battle PUBLIC throng::throng)

add_executable(throng-demo main.cpp options.cpp)
throng_configure(throng-demo)
target_link_libraries(throng-demo PRIVATE throng_battle)
