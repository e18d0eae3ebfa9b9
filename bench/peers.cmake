# The mixers that Throng is compared with. Each is linked into `target` if it is found.

set(THRONG_OPENAL_ROOT "" CACHE PATH "Prefix of OpenAL Soft for the benchmarks. Empty: the system's")

# A conda prefix also holds its own libsndfile, PulseAudio and more, which would replace the
# system's if its lib/ were on the run path. So the program sees a folder of links to OpenAL and to
# the newer C++ run time that OpenAL needs, and nothing else.
function(throng_isolate_library library out)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/openal")
  cmake_path(GET library PARENT_PATH source)
  cmake_path(GET library FILENAME library_name)
  file(GLOB names RELATIVE "${source}" "${source}/libopenal.so*" "${source}/libstdc++.so.6"
       "${source}/libgcc_s.so.1")
  file(REMOVE_RECURSE "${folder}")
  file(MAKE_DIRECTORY "${folder}")
  foreach(name IN LISTS names)
    file(CREATE_LINK "${source}/${name}" "${folder}/${name}" SYMBOLIC)
  endforeach()
  set(${out} "${folder}/${library_name}" PARENT_SCOPE)
endfunction()

function(throng_link_openal target)
  if(THRONG_OPENAL_ROOT)
    cmake_path(ABSOLUTE_PATH THRONG_OPENAL_ROOT BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set(where PATHS "${THRONG_OPENAL_ROOT}" NO_DEFAULT_PATH)
  endif()
  # Not cached, so that a change of THRONG_OPENAL_ROOT takes effect.
  find_path(headers alext.h PATH_SUFFIXES AL include/AL ${where} NO_CACHE)
  find_library(library NAMES openal OpenAL32 PATH_SUFFIXES lib ${where} NO_CACHE)
  if(NOT headers OR NOT library)
    message(STATUS "Benchmarks: no OpenAL Soft. Set THRONG_OPENAL_ROOT to compare with it")
    return()
  endif()
  message(STATUS "Benchmarks: comparing with ${library}")
  if(THRONG_OPENAL_ROOT AND LINUX)
    throng_isolate_library("${library}" library)
    # The linker sees only the compiler's own, older C++ run time.
    target_link_options(${target} PRIVATE LINKER:--allow-shlib-undefined)
  endif()
  target_sources(${target} PRIVATE engines/openal_engine.cpp)
  target_compile_definitions(${target} PRIVATE THRONG_HAVE_OPENAL)
  target_include_directories(${target} SYSTEM PRIVATE "${headers}")
  target_link_libraries(${target} PRIVATE "${library}")
endfunction()

# FAudio's own CMake package asks for SDL's development files, which this does not need.
function(throng_link_faudio target)
  find_path(THRONG_FAUDIO_INCLUDE_DIR FAudio.h)
  find_library(THRONG_FAUDIO_LIBRARY FAudio)
  if(NOT THRONG_FAUDIO_INCLUDE_DIR OR NOT THRONG_FAUDIO_LIBRARY)
    message(STATUS "Benchmarks: no FAudio. On Debian or Ubuntu: apt install libfaudio-dev")
    return()
  endif()
  message(STATUS "Benchmarks: comparing with ${THRONG_FAUDIO_LIBRARY}")
  target_sources(${target} PRIVATE engines/faudio_engine.cpp)
  target_compile_definitions(${target} PRIVATE THRONG_HAVE_FAUDIO)
  target_include_directories(${target} SYSTEM PRIVATE "${THRONG_FAUDIO_INCLUDE_DIR}")
  target_link_libraries(${target} PRIVATE "${THRONG_FAUDIO_LIBRARY}")
endfunction()
