throng_add_test(events SOURCES bad_bank_test.cpp bank_audio_test.cpp bank_test.cpp
                LIBRARIES throng::throng)
target_compile_definitions(test_events PRIVATE THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
