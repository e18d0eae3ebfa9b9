add_library(throng_events INTERFACE)
add_library(throng::events ALIAS throng_events)
