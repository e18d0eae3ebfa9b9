add_library(throng_core INTERFACE)
add_library(throng::core ALIAS throng_core)
target_include_directories(throng_core INTERFACE include)
target_link_libraries(throng_core INTERFACE throng::dsp)
