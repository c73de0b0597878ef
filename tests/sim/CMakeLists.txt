if(NOT TARGET kartwheel-sim)
  return()
endif()

# Each script is one test of the tool, run by CMake in an empty folder.
file(GLOB scripts CONFIGURE_DEPENDS *.cmake)
list(FILTER scripts EXCLUDE REGEX "/common\\.cmake$")
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME sim_${name} COMMAND ${CMAKE_COMMAND}
    "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -DTOOL=$<TARGET_FILE:kartwheel-sim>
    -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name} -P ${script})
  set_tests_properties(sim_${name} PROPERTIES TIMEOUT 300)
endforeach()
