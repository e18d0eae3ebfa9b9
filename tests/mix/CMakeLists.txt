throng_add_test(mix SOURCES chain_test.cpp output_test.cpp routing_test.cpp snapshot_test.cpp
                LIBRARIES throng_test_rig)

throng_add_test(mix_threads LABEL threads SOURCES threads_test.cpp LIBRARIES throng_test_rig)
