throng_add_test(assets
  SOURCES bad_file_test.cpp load_test.cpp public_files_test.cpp staged_file_test.cpp
          wav_writer_test.cpp
  LIBRARIES throng::assets throng::backends throng_deps::sndfile GTest::gmock)
set(THRONG_PUBLIC_FILES "${PROJECT_SOURCE_DIR}/../shared/audio-files"
    CACHE PATH "Other projects' audio files and their manifest.tsv, for a test that skips without")
target_compile_definitions(test_assets PRIVATE THRONG_PUBLIC_FILES="${THRONG_PUBLIC_FILES}")

throng_add_test(asset_threads LABEL threads SOURCES parallel_load_test.cpp
                LIBRARIES throng::assets GTest::gmock)
