find_package(tomlplusplus 3.3 CONFIG QUIET)
if(NOT tomlplusplus_FOUND)
  message(FATAL_ERROR "Throng needs toml++. On Debian or Ubuntu: apt install libtomlplusplus-dev")
endif()

throng_add_library(events
  bank.cpp bank_contents.cpp bank_draft.cpp bus_tree.cpp clip_loader.cpp document.cpp field.cpp
  problems.cpp text_limits.cpp wording.cpp)
target_link_libraries(throng_events PUBLIC throng::core
                      PRIVATE throng::assets tomlplusplus::tomlplusplus)
