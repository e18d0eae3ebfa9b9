add_library(throng_assets INTERFACE)
add_library(throng::assets ALIAS throng_assets)
target_include_directories(throng_assets INTERFACE include)
target_link_libraries(throng_assets INTERFACE throng::core)
