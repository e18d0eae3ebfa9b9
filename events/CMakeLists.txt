find_package(tomlplusplus 3.3 CONFIG QUIET)
if(NOT tomlplusplus_FOUND)
  message(FATAL_ERROR "Throng needs toml++. On Debian or Ubuntu: apt install libtomlplusplus-dev")
endif()

throng_add_library(events
  bank.cpp bank_audio.cpp bank_contents.cpp bank_draft.cpp bank_files.cpp bus_keys.cpp bus_routes.cpp
  bus_tree.cpp document.cpp effect_keys.cpp field.cpp problems.cpp snapshots.cpp sound_keys.cpp
  sound_region.cpp text_limits.cpp wording.cpp)
target_sources(throng_events PRIVATE
  assignments.cpp bank_events.cpp bank_listing.cpp digest.cpp distance_bands.cpp event_keys.cpp
  file_stamp.cpp layer_keys.cpp library.cpp overrides.cpp sound_layers.cpp sound_recipe.cpp
  director/bank_in_mixer.cpp director/bus_edits.cpp director/director.cpp director/event_table.cpp
  director/loop_table.cpp director/origins.cpp director/poster.cpp director/recorder.cpp
  director/reloader.cpp director/trace.cpp director/trace_words.cpp)
target_sources(throng_events PRIVATE player_settings.cpp player_settings_file.cpp toml_text.cpp)
target_sources(throng_events PRIVATE
  dialogue/dialogue.cpp dialogue/dialogue_draft.cpp dialogue/dialogue_player.cpp
  dialogue/dialogue_table.cpp dialogue/notice_ring.cpp dialogue/speaker.cpp
  live/piece.cpp live/playhead.cpp
  music/active_tags.cpp music/beats.cpp music/decks.cpp music/music.cpp music/music_draft.cpp
  music/music_player.cpp music/music_table.cpp)
target_link_libraries(throng_events PUBLIC throng::core throng::assets
                      PRIVATE tomlplusplus::tomlplusplus Threads::Threads)
throng_batch(throng_events)
