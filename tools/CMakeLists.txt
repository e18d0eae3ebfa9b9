throng_find_dependency(cli11 HEADER CLI/CLI.hpp PACKAGE libcli11-dev)
throng_find_dependency(json HEADER nlohmann/json.hpp PACKAGE nlohmann-json3-dev)
throng_find_dependency(ebur128 HEADER ebur128.h LIBRARY ebur128 PACKAGE libebur128-dev)
throng_find_dependency(xxhash HEADER xxhash.h LIBRARY xxhash PACKAGE libxxhash-dev)

# All but main, for the tests to link. It has no public headers.
add_library(throng_tools STATIC
  audio_diff.cpp audio_measure.cpp bind_cues.cpp bind_to_bank.cpp cast.cpp commands.cpp cue.cpp
  ending_log.cpp info.cpp interruption.cpp motion.cpp performance.cpp placing.cpp play.cpp pose.cpp
  progress.cpp report.cpp scene.cpp schedule.cpp stage.cpp steps.cpp)
target_sources(throng_tools PRIVATE
  header/header.cpp header/identifiers.cpp silent_events.cpp
  scan/audio_folder.cpp scan/content_hash.cpp scan/file_survey.cpp scan/moved_files.cpp scan/scan.cpp
  scan/scanned_bank.cpp text_file.cpp toml/layout.cpp toml/patch.cpp toml/rewrite.cpp toml/values.cpp)
throng_configure(throng_tools)
throng_precompile(throng_tools)
throng_batch(throng_tools)
target_link_libraries(throng_tools PUBLIC throng::throng
                      PRIVATE throng_deps::ebur128 throng_deps::json throng_deps::xxhash Threads::Threads)

add_executable(throng_command main.cpp)
throng_configure(throng_command)
set_target_properties(throng_command PROPERTIES OUTPUT_NAME throng)
target_compile_definitions(throng_command PRIVATE THRONG_VERSION="${PROJECT_VERSION}")
target_link_libraries(throng_command PRIVATE throng_tools throng_deps::cli11)
