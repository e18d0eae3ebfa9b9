throng_add_test(effects SOURCES effects_test.cpp reverb_test.cpp)
