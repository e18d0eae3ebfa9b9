# Runs the demo program as a user would. DEMO is the program, and FOLDER a place to work in.

function(expect_demo status pattern)
  execute_process(COMMAND "${DEMO}" --no-device ${ARGN} WORKING_DIRECTORY "${FOLDER}"
                  RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT result EQUAL status OR NOT output MATCHES "${pattern}")
    message(FATAL_ERROR "throng-demo ${ARGN}: expected ${status} and \"${pattern}\", got "
                        "${result} and:\n${output}")
  endif()
endfunction()

file(REMOVE_RECURSE "${FOLDER}")
file(MAKE_DIRECTORY "${FOLDER}/empty")
file(WRITE "${FOLDER}/broken/laser.wav" "not audio")

expect_demo(0 "important sounds lost, of 10 +0 +[1-9]" -o out.wav)
file(SIZE "${FOLDER}/out.wav" bytes)
math(EXPR header_bytes "${bytes} - 17 * 48000 * 2 * 4")
if(header_bytes LESS 44 OR header_bytes GREATER 200)
  message(FATAL_ERROR "${bytes} bytes is not 17 seconds of float stereo")
endif()

file(SHA256 "${FOLDER}/out.wav" before)
expect_demo(0 "usage" -o out.wav --help)
expect_demo(1 "unknown option \"--loud\"" -o out.wav --loud)
expect_demo(1 "-o needs a path" -o)
expect_demo(1 "empty: expected one or more of laser.wav" -o out.wav --sounds empty)
expect_demo(1 "broken.laser.wav" -o out.wav --sounds broken)
expect_demo(1 "out.wav" -o out.wav/inside-a-file.wav)
file(SHA256 "${FOLDER}/out.wav" after)
if(NOT before STREQUAL after)
  message(FATAL_ERROR "A failed run changed the existing output file")
endif()
