add_library(throng_backends INTERFACE)
add_library(throng::backends ALIAS throng_backends)
