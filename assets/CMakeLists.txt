throng_add_library(assets
  audio_reader.cpp
  background_loader.cpp
  buffered_reader.cpp
  channels.cpp
  containers/examine.cpp
  containers/flac.cpp
  containers/mpeg.cpp
  containers/tags.cpp
  containers/wav_aiff.cpp
  decoders/choose_decoder.cpp
  file_source.cpp
  load_clip.cpp
  memory_source.cpp
  open_file.cpp
  staged_file.cpp
  stream_thread.cpp
  wav_header.cpp
  wav_writer.cpp)
target_link_libraries(throng_assets PUBLIC throng::core PRIVATE Threads::Threads)

# Builds in the decoder of THRONG_WITH_<option>. The other arguments name its libraries.
function(throng_add_decoder option source)
  target_sources(throng_assets PRIVATE decoders/${source})
  set_property(SOURCE decoders/choose_decoder.cpp APPEND
               PROPERTY COMPILE_DEFINITIONS THRONG_WITH_${option})
  list(TRANSFORM ARGN PREPEND throng_deps::)
  target_link_libraries(throng_assets PRIVATE ${ARGN})
endfunction()

if(THRONG_WITH_SNDFILE)
  throng_find_dependency(sndfile HEADER sndfile.h LIBRARY sndfile PACKAGE libsndfile1-dev)
  throng_add_decoder(SNDFILE sndfile_decoder.cpp sndfile)
endif()
if(THRONG_WITH_MP3)
  throng_find_dependency(mpg123 HEADER mpg123.h LIBRARY mpg123 PACKAGE libmpg123-dev)
  throng_add_decoder(MP3 mpeg_decoder.cpp mpg123)
endif()
if(THRONG_WITH_FLAC)
  throng_find_dependency(flac HEADER FLAC/stream_decoder.h LIBRARY FLAC PACKAGE libflac-dev)
  throng_add_decoder(FLAC flac_decoder.cpp flac)
endif()
if(THRONG_WITH_VORBIS)
  throng_find_dependency(vorbisfile HEADER vorbis/vorbisfile.h LIBRARY vorbisfile
                         PACKAGE libvorbis-dev)
  throng_find_dependency(vorbis HEADER vorbis/codec.h LIBRARY vorbis PACKAGE libvorbis-dev)
  throng_add_decoder(VORBIS vorbis_decoder.cpp vorbisfile vorbis)
endif()
if(THRONG_WITH_OPUS)
  throng_find_dependency(opusfile HEADER opusfile.h SUFFIXES opus LIBRARY opusfile
                         PACKAGE libopusfile-dev)
  throng_find_dependency(opus HEADER opus_multistream.h SUFFIXES opus LIBRARY opus
                         PACKAGE libopus-dev)
  throng_add_decoder(OPUS opus_decoder.cpp opusfile opus)
endif()
if(THRONG_WITH_FLAC OR THRONG_WITH_VORBIS OR THRONG_WITH_OPUS)
  throng_find_dependency(ogg HEADER ogg/ogg.h LIBRARY ogg PACKAGE libogg-dev)
  target_sources(throng_assets PRIVATE containers/ogg.cpp)
  target_link_libraries(throng_assets PRIVATE throng_deps::ogg)
endif()
