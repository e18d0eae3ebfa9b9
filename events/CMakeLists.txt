find_package(tomlplusplus 3.3 CONFIG QUIET)
if(NOT tomlplusplus_FOUND)
  message(FATAL_ERROR "Throng needs toml++. On Debian or Ubuntu: apt install libtomlplusplus-dev")
endif()

throng_add_library(events
  bank.cpp bank_audio.cpp bank_contents.cpp bank_draft.cpp bank_files.cpp bus_keys.cpp bus_routes.cpp
  bus_tree.cpp document.cpp effect_keys.cpp field.cpp problems.cpp snapshots.cpp sound_keys.cpp
  sound_region.cpp text_limits.cpp wording.cpp)
target_sources(throng_events PRIVATE player_settings.cpp player_settings_file.cpp toml_text.cpp)
target_link_libraries(throng_events PUBLIC throng::core throng::assets
                      PRIVATE tomlplusplus::tomlplusplus Threads::Threads)
