throng_add_test(examples
  SOURCES battle_test.cpp policies_test.cpp sounds_test.cpp
  LIBRARIES throng_battle)

add_dependencies(tests_examples throng-demo)
add_test(NAME Demo.WritesTheBattleAndRefusesBadInput
         COMMAND "${CMAKE_COMMAND}" "-DDEMO=$<TARGET_FILE:throng-demo>"
                 "-DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/demo"
                 -P "${CMAKE_CURRENT_SOURCE_DIR}/demo_test.cmake")
set_tests_properties(Demo.WritesTheBattleAndRefusesBadInput PROPERTIES LABELS examples)
