cmake_minimum_required(VERSION 3.20)
project(kartwheel VERSION 0.1.0 DESCRIPTION "Arcade vehicle physics" LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" kw_top_level)
option(KARTWHEEL_TESTS "Build the tests (needs cmocka)" ${kw_top_level})
option(KARTWHEEL_EXAMPLES "Build the example drivers" ${kw_top_level})
option(KARTWHEEL_SIMD "Use SSE2 or NEON; the plain fallback gives the same bits" ON)
option(KARTWHEEL_WERROR "Treat warnings as errors" OFF)

if(kw_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# The language and warnings of the project's own targets. None of it reaches a user's.
function(kartwheel_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 $<$<BOOL:${KARTWHEEL_WERROR}>:/WX>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -ffp-contract=off -fno-math-errno
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
      $<$<BOOL:${KARTWHEEL_WERROR}>:-Werror>)
  endif()
  if(NOT KARTWHEEL_SIMD)
    target_compile_definitions(${target} PRIVATE KW_NO_SIMD)
  endif()
endfunction()

file(GLOB_RECURSE kw_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER kw_sources EXCLUDE REGEX "/src/data/")
add_library(kartwheel STATIC ${kw_sources})
add_library(kartwheel::kartwheel ALIAS kartwheel)
kartwheel_configure(kartwheel)
set_target_properties(kartwheel PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(kartwheel
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src)
if(NOT MSVC)
  target_compile_options(kartwheel PRIVATE -Wdouble-promotion)
  target_link_libraries(kartwheel PUBLIC m)
endif()

if(EXISTS ${PROJECT_SOURCE_DIR}/src/data/CMakeLists.txt)
  add_subdirectory(src/data)
endif()
if(KARTWHEEL_EXAMPLES AND EXISTS ${PROJECT_SOURCE_DIR}/examples/CMakeLists.txt)
  add_subdirectory(examples)
endif()
if(KARTWHEEL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
