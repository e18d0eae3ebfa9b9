throng_add_test(settings SOURCES player_settings_test.cpp LIBRARIES throng::throng)
target_compile_definitions(test_settings PRIVATE THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
