# The promise of docs/versions.md. These use the public headers and the libraries as a game does.
function(v1_program name)
  add_executable(${name} ${ARGN})
  kartwheel_configure(${name})
  target_link_libraries(${name} PRIVATE kartwheel kartwheel_data)
  target_compile_definitions(${name} PRIVATE STORED_DIR="${CMAKE_CURRENT_SOURCE_DIR}/stored")
endfunction()

file(GLOB sources CONFIGURE_DEPENDS program/*.c)
v1_program(v1_program ${sources})
v1_program(v1_names names.c)
add_test(NAME v1_program COMMAND v1_program)
add_test(NAME v1_names COMMAND v1_names)
add_test(NAME v1_program_calls_all
  COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/calls_all.cmake)
# This one looks inside the library, at the tables that snapshots are written through.
add_executable(v1_fields fields.c)
kartwheel_configure(v1_fields)
target_link_libraries(v1_fields PRIVATE test_common)
target_compile_definitions(v1_fields PRIVATE STORED_DIR="${CMAKE_CURRENT_SOURCE_DIR}/stored")
add_test(NAME v1_fields COMMAND v1_fields)
if(TARGET kartwheel-sim)
  add_test(NAME v1_sim COMMAND ${CMAKE_COMMAND} -DSIM=$<TARGET_FILE:kartwheel-sim>
    "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/sim.cmake)
endif()

if(PROJECT_VERSION VERSION_EQUAL 1.0.0 AND TARGET jansson::jansson AND KARTWHEEL_PYTHON)
  v1_program(v1_write EXCLUDE_FROM_ALL write.c program/program.c program/stored.c)
  add_custom_target(freeze-v1
    COMMAND v1_write
    COMMAND v1_fields --write
    COMMAND ${KARTWHEEL_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/list_names.py VERBATIM)
endif()
