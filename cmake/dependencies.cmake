find_package(Threads REQUIRED)

# Makes the target throng_deps::<name> for a library that may ship no CMake package.
#   HEADER    a header, as the sources include it
#   SUFFIXES  folders under an include directory that may hold it
#   LIBRARY   names of the binary, unless it is header-only
#   PACKAGE   the Debian package, for the message when it is missing
function(throng_find_dependency name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;PACKAGE" "SUFFIXES;LIBRARY")
  if(TARGET throng_deps::${name})
    return()
  endif()
  find_path(THRONG_${name}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES ${arg_SUFFIXES})
  if(arg_LIBRARY)
    find_library(THRONG_${name}_LIBRARY NAMES ${arg_LIBRARY})
  endif()
  if(NOT THRONG_${name}_INCLUDE_DIR OR (arg_LIBRARY AND NOT THRONG_${name}_LIBRARY))
    message(FATAL_ERROR "Throng needs ${name}. On Debian or Ubuntu: apt install ${arg_PACKAGE}")
  endif()
  add_library(throng_deps::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(throng_deps::${name} INTERFACE "${THRONG_${name}_INCLUDE_DIR}")
  if(arg_LIBRARY)
    target_link_libraries(throng_deps::${name} INTERFACE "${THRONG_${name}_LIBRARY}")
  endif()
endfunction()
