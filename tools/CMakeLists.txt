throng_find_dependency(cli11 HEADER CLI/CLI.hpp PACKAGE libcli11-dev)
throng_find_dependency(json HEADER nlohmann/json.hpp PACKAGE nlohmann-json3-dev)

# All but main, for the tests to link. It has no public headers.
add_library(throng_tools STATIC
  audio_diff.cpp bind_cues.cpp commands.cpp cue.cpp interruption.cpp performance.cpp report.cpp
  scene.cpp schedule.cpp)
throng_configure(throng_tools)
target_link_libraries(throng_tools PUBLIC throng::throng PRIVATE throng_deps::json)

add_executable(throng_command main.cpp)
throng_configure(throng_command)
set_target_properties(throng_command PROPERTIES OUTPUT_NAME throng)
target_compile_definitions(throng_command PRIVATE THRONG_VERSION="${PROJECT_VERSION}")
target_link_libraries(throng_command PRIVATE throng_tools throng_deps::cli11)
