# Each C file here is one driver, and each folder with a CMakeLists.txt is a larger program.
file(GLOB drivers CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS drivers)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  kartwheel_configure(${name})
  target_link_libraries(${name} PRIVATE kartwheel kartwheel_data)
  if(KARTWHEEL_TESTS)
    add_test(NAME example_${name} COMMAND ${name})
    set_tests_properties(example_${name} PROPERTIES LABELS example TIMEOUT 300)
  endif()
endforeach()

kartwheel_add_folders()
