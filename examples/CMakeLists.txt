add_subdirectory(battle)
