add_library(throng_dsp INTERFACE)
add_library(throng::dsp ALIAS throng_dsp)
target_include_directories(throng_dsp INTERFACE include)
