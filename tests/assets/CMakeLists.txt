throng_add_test(assets
  SOURCES bad_file_test.cpp load_test.cpp public_files_test.cpp staged_file_test.cpp
          wav_writer_test.cpp
  LIBRARIES throng::assets throng::backends throng_deps::sndfile GTest::gmock)
target_compile_definitions(test_assets PRIVATE
  THRONG_PUBLIC_FILES="${PROJECT_SOURCE_DIR}/../shared/audio-files")

throng_add_test(asset_threads LABEL threads SOURCES parallel_load_test.cpp
                LIBRARIES throng::assets GTest::gmock)
