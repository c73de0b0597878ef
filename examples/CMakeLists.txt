# A program of one file, and a test that runs it. The libraries that it links follow the file.
function(kartwheel_example source)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  kartwheel_configure(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
  if(KARTWHEEL_TESTS)
    add_test(NAME example_${name} COMMAND ${name})
    set_tests_properties(example_${name} PROPERTIES LABELS example TIMEOUT 300)
  endif()
endfunction()

# Each C file here is one driver, and each folder with a CMakeLists.txt is a larger program.
file(GLOB drivers CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS drivers)
  kartwheel_example(${source} kartwheel kartwheel_data)
endforeach()

kartwheel_add_folders()
