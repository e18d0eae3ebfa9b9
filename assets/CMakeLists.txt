throng_find_dependency(sndfile HEADER sndfile.h LIBRARY sndfile PACKAGE libsndfile1-dev)

throng_add_library(assets
  audio_file.cpp
  container.cpp
  sndfile_decoder.cpp
  staged_file.cpp
  stream_thread.cpp
  wav_header.cpp
  wav_writer.cpp)
target_link_libraries(throng_assets PUBLIC throng::core PRIVATE throng_deps::sndfile Threads::Threads)
