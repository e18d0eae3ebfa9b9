file(GLOB scenes CONFIGURE_DEPENDS *.toml)

add_executable(make_golden_clips make_clips.cpp)
target_link_libraries(make_golden_clips PRIVATE throng_test_support throng::assets)
throng_configure(make_golden_clips)

# The scalar code makes the goldens, so that they do not depend on the processor at hand.
foreach(scene IN LISTS scenes)
  cmake_path(GET scene STEM name)
  list(APPEND renders COMMAND "${CMAKE_COMMAND}" -E env THRONG_SIMD=scalar
       $<TARGET_FILE:throng_command> render ${name}.toml -o ${name}.wav --report ${name}.json)
endforeach()
add_custom_target(regenerate_goldens COMMAND make_golden_clips clips ${renders}
                  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
add_dependencies(regenerate_goldens throng_command)
