# The C blocks of the manual are compiled with the tests, and its links must lead somewhere.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(script -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR})
add_custom_command(OUTPUT blocks.c
  COMMAND ${CMAKE_COMMAND} ${script}/extract.cmake
  DEPENDS extract.cmake ${pages} VERBATIM)

add_library(docs_code OBJECT blocks.c)
set_target_properties(docs_code PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(docs_code PRIVATE . ${PROJECT_SOURCE_DIR}/include)
if(NOT MSVC)
  target_compile_options(docs_code PRIVATE -O0 -Wall -Wno-unused -pedantic-errors)
endif()

add_test(NAME docs_links COMMAND ${CMAKE_COMMAND} ${script}/links.cmake)
