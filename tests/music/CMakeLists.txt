throng_add_test(music SOURCES bank_test.cpp dialogue_test.cpp music_test.cpp tags_test.cpp
                LIBRARIES throng::throng throng_test_rig)
throng_add_test(music_threads LABEL threads SOURCES threads_test.cpp
                LIBRARIES throng::throng throng_test_rig)
foreach(test test_music test_music_threads)
  target_compile_definitions(${test} PRIVATE THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endforeach()
