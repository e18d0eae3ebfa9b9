throng_add_test(project SOURCES docs_test.cpp manual_test.cpp LIBRARIES throng_test_rig)
target_compile_definitions(test_project PRIVATE THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each public header compiles by itself, without exceptions and RTTI.
file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/throng/*.hpp"
     "${PROJECT_SOURCE_DIR}/*/include/throng/*.hpp")
foreach(header IN LISTS headers)
  cmake_path(GET header STEM name)
  file(CONFIGURE OUTPUT ${name}_alone.cpp CONTENT "#include <throng/${name}.hpp>\n")
  list(APPEND header_sources "${CMAKE_CURRENT_BINARY_DIR}/${name}_alone.cpp")
endforeach()
add_library(throng_headers_alone OBJECT ${header_sources})
target_link_libraries(throng_headers_alone PRIVATE throng::throng)
target_compile_options(throng_headers_alone PRIVATE
                       "$<IF:$<BOOL:${MSVC}>,/EHs-c-;/GR-,-fno-exceptions;-fno-rtti>")

if(THRONG_BUILD_EXAMPLES AND TARGET throng_sound_server)
  throng_add_test(first_sound LABEL device SOURCES first_sound_test.cpp
                  LIBRARIES throng_sound_server throng::assets)
  target_compile_definitions(test_first_sound PRIVATE THRONG_EXAMPLE="$<TARGET_FILE:throng-first-sound>")
  add_dependencies(test_first_sound throng-first-sound)
endif()
