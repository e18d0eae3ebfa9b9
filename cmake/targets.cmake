# Settings for every target that is built from Throng's own sources.
function(throng_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Internal headers are included by their path from the root: "core/engine.hpp".
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${THRONG_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion
                           $<$<BOOL:${THRONG_WERROR}>:-Werror>)
  endif()
endfunction()

# For a target of many sources. Parsing these is half of a build.
function(throng_precompile target)
  if(THRONG_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <chrono> <cmath>
      <filesystem> <functional> <map> <memory> <mutex> <optional> <span> <string> <thread>
      <variant> <vector>)
  endif()
endfunction()

# The same, by compiling its sources in a few batches. They must not share a private name.
function(throng_batch target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${THRONG_BATCH} UNITY_BUILD_BATCH_SIZE 16)
endfunction()

# One folder's library, throng::<name>. Its public headers are in include/throng/.
function(throng_add_library name)
  add_library(throng_${name} STATIC ${ARGN})
  add_library(throng::${name} ALIAS throng_${name})
  set_target_properties(throng_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden)
  target_include_directories(throng_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/include")
  throng_configure(throng_${name})
  throng_precompile(throng_${name})
endfunction()
