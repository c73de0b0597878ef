find_library(CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
kartwheel_configure(test_support)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC kartwheel ${CMOCKA_LIBRARY})
if(TARGET kartwheel_data)
  target_link_libraries(test_support PUBLIC kartwheel_data)
endif()
target_compile_definitions(test_support PUBLIC
  KW_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KW_TRACKS_DIR="${PROJECT_SOURCE_DIR}/../shared/tracks")

# Each file is one program: unit/base/pool.c is the test unit_base_pool.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  unit/*.c scenarios/*.c)
foreach(source ${test_sources})
  string(REGEX REPLACE "\\.c$" "" name ${source})
  string(REPLACE "/" "_" name ${name})
  add_executable(${name} ${source})
  kartwheel_configure(${name})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
