throng_add_test(layers SOURCES curve_test.cpp layer_test.cpp observer_test.cpp replace_test.cpp
                LIBRARIES throng_test_rig)
throng_add_test(layers_threads LABEL threads SOURCES threads_test.cpp
                LIBRARIES throng_test_rig throng::assets)
