add_library(throng_assets INTERFACE)
add_library(throng::assets ALIAS throng_assets)
