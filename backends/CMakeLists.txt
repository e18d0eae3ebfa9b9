add_library(throng_backends INTERFACE)
add_library(throng::backends ALIAS throng_backends)
target_include_directories(throng_backends INTERFACE include)
target_link_libraries(throng_backends INTERFACE throng::core)
