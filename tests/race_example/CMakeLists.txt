# The race example, as a user runs it.
if(TARGET race AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME example_race_command_line
    COMMAND ${CMAKE_COMMAND} -DRACE=$<TARGET_FILE:race> -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
  set_tests_properties(example_race_command_line PROPERTIES LABELS example TIMEOUT 300)
endif()
