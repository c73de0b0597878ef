include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
endif()

# For `cmake -C`: makes another project's build use the same tools as this one.
set(toolchain "")
foreach(name CMAKE_GENERATOR CMAKE_GENERATOR_PLATFORM CMAKE_GENERATOR_TOOLSET CMAKE_MAKE_PROGRAM
    CMAKE_TOOLCHAIN_FILE CMAKE_OSX_ARCHITECTURES CMAKE_C_COMPILER CMAKE_CXX_COMPILER CMAKE_C_FLAGS
    CMAKE_CXX_FLAGS CMAKE_C_COMPILER_LAUNCHER KARTWHEEL_DEPENDENCIES
    CMAKE_DISABLE_FIND_PACKAGE_jansson)
  if(${name})
    string(APPEND toolchain "set(${name} [==[${${name}}]==] CACHE STRING \"\")\n")
  endif()
endforeach()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/toolchain.cmake "${toolchain}")

# Tests reach inside the libraries, so where those are shared they link static ones of the same code.
set(tested kartwheel kartwheel_data)
if(BUILD_SHARED_LIBS)
  add_library(test_core STATIC $<TARGET_OBJECTS:kartwheel>)
  add_library(test_data STATIC $<TARGET_OBJECTS:kartwheel_data>)
  set_target_properties(test_core test_data PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(test_core PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(test_core PUBLIC $<$<NOT:$<BOOL:${MSVC}>>:m>)
  target_link_libraries(test_data PUBLIC test_core $<TARGET_NAME_IF_EXISTS:jansson::jansson>)
  set(tested test_data)
endif()

# What tests and benchmarks share, and that needs no cmocka.
find_package(Threads REQUIRED)
file(GLOB common_sources CONFIGURE_DEPENDS common/*.c)
add_library(test_common STATIC ${common_sources})
kartwheel_configure(test_common)
target_include_directories(test_common PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_common PUBLIC ${tested} PRIVATE Threads::Threads)

add_subdirectory(determinism)
add_subdirectory(package)
if(KARTWHEEL_BENCH)
  add_subdirectory(bench)
endif()

kartwheel_import(cmocka)
if(NOT TARGET cmocka::cmocka)
  kartwheel_say_off("unit and scenario tests"
    "cmocka (libcmocka-dev), or run: cmake -P tests/run.cmake")
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
if(NOT TARGET jansson::jansson)
  list(FILTER support_sources EXCLUDE REGEX "json[^/]*$")
endif()
add_library(test_support STATIC ${support_sources})
kartwheel_configure(test_support)
target_link_libraries(test_support
  PUBLIC test_common cmocka::cmocka $<TARGET_NAME_IF_EXISTS:jansson::jansson>)
target_compile_definitions(test_support PUBLIC KW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One cmocka program, from the sources that follow its name.
function(kartwheel_test name)
  add_executable(${name} ${ARGN})
  kartwheel_configure(${name})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

# Each file is one program: unit/base/pool.c is the test unit_base_pool.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  unit/*.c scenarios/*.c)
if(NOT TARGET jansson::jansson)
  list(FILTER test_sources EXCLUDE REGEX "json")
endif()
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "\\.c$" "" name ${source})
  string(REPLACE "/" "_" name ${name})
  kartwheel_test(${name} ${source})
endforeach()

kartwheel_add_folders(bench determinism package)
