throng_find_dependency(vorbisenc HEADER vorbis/vorbisenc.h LIBRARY vorbisenc PACKAGE libvorbis-dev)
throng_find_dependency(opusenc HEADER opusenc.h SUFFIXES opus LIBRARY opusenc PACKAGE libopusenc-dev)
throng_find_dependency(lame HEADER lame/lame.h LIBRARY mp3lame PACKAGE libmp3lame-dev)
add_library(throng_test_encoders STATIC encode.cpp)
target_link_libraries(throng_test_encoders PUBLIC throng_test_support throng::assets
  throng_deps::sndfile throng_deps::flac throng_deps::vorbisenc throng_deps::vorbis
  throng_deps::opusenc throng_deps::opus throng_deps::ogg throng_deps::lame)

throng_add_test(assets
  SOURCES bad_file_test.cpp codec_test.cpp format_test.cpp load_test.cpp public_files_test.cpp
          staged_file_test.cpp tags_test.cpp wav_writer_test.cpp
  LIBRARIES throng_test_encoders throng_test_rig throng::backends GTest::gmock)
set(THRONG_PUBLIC_FILES "${PROJECT_SOURCE_DIR}/../shared/audio-files"
    CACHE PATH "Other projects' audio files and their manifest.tsv, for a test that skips without")
target_compile_definitions(test_assets PRIVATE THRONG_PUBLIC_FILES="${THRONG_PUBLIC_FILES}")

throng_add_test(asset_threads LABEL threads SOURCES parallel_load_test.cpp
                LIBRARIES throng_test_encoders throng_test_rig GTest::gmock)

# Only choose_decoder.cpp differs in a build without decoders. So this takes its own copy of that,
# and the rest from the archive without the libraries that the target would bring.
throng_add_test(without_decoders LABEL assets
  SOURCES without_decoders_test.cpp "${PROJECT_SOURCE_DIR}/assets/decoders/choose_decoder.cpp"
  LIBRARIES "$<TARGET_LINKER_FILE:throng_assets>" throng::backends Threads::Threads GTest::gmock)
target_include_directories(test_without_decoders PRIVATE "${PROJECT_SOURCE_DIR}/assets/include")
add_dependencies(test_without_decoders throng_assets)
