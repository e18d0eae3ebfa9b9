add_library(throng_command_fixture STATIC command.cpp)
target_link_libraries(throng_command_fixture PUBLIC throng_test_encoders throng_tools)
target_compile_definitions(throng_command_fixture
  PUBLIC THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}" THRONG_VERSION="${PROJECT_VERSION}"
         THRONG_COMMAND="$<TARGET_FILE:throng_command>")
add_dependencies(throng_command_fixture throng_command)

throng_add_test(tools
  SOURCES audio_files_test.cpp bad_input_test.cpp diff_test.cpp golden_test.cpp mix_test.cpp
          render_test.cpp report_test.cpp space_test.cpp
  LIBRARIES throng_command_fixture throng_deps::json)

throng_add_test(rewrite SOURCES random_toml.cpp rewrite_test.cpp LIBRARIES throng_tools)
throng_add_test(scan SOURCES header_test.cpp scan_test.cpp silent_events_test.cpp
                LIBRARIES throng_command_fixture)

throng_add_test(directed_scenes LABEL tools SOURCES director_test.cpp
                LIBRARIES throng_command_fixture throng_deps::json)

if(TARGET throng_sound_server)
  throng_add_test(play LABEL device SOURCES play_test.cpp
                  LIBRARIES throng_command_fixture throng_sound_server)
endif()

add_subdirectory(../golden "${PROJECT_BINARY_DIR}/tests/golden")
