# Each C file here is one driver, and each folder with a CMakeLists.txt is a larger program.
file(GLOB drivers CONFIGURE_DEPENDS *.c)
foreach(source ${drivers})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  kartwheel_configure(${name})
  target_link_libraries(${name} PRIVATE kartwheel $<TARGET_NAME_IF_EXISTS:kartwheel_data>)
endforeach()

file(GLOB programs CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(program ${programs})
  get_filename_component(folder ${program} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
