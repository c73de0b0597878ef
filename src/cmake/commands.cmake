# What the `cmake -P` commands share: examples/race.cmake and tests/run.cmake.
include(ProcessorCount)

get_filename_component(kw_source "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(kw_build "${kw_source}/build")
if(DEFINED KARTWHEEL_BUILD_DIR)
  get_filename_component(kw_build "${KARTWHEEL_BUILD_DIR}" ABSOLUTE)
endif()

ProcessorCount(kw_jobs)
if(DEFINED ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  set(kw_jobs $ENV{CMAKE_BUILD_PARALLEL_LEVEL})
endif()
if(NOT kw_jobs)
  set(kw_jobs 1)
endif()

# With no Visual Studio, CMake's default generator on Windows is NMake, which MinGW lacks.
if(CMAKE_HOST_WIN32 AND NOT DEFINED ENV{CMAKE_GENERATOR}
    AND NOT EXISTS "$ENV{ProgramFiles\(x86\)}/Microsoft Visual Studio/Installer/vswhere.exe")
  find_program(kw_ninja ninja)
  find_program(kw_mingw_make mingw32-make)
  if(kw_ninja)
    set(ENV{CMAKE_GENERATOR} Ninja)
  elseif(kw_mingw_make)
    set(ENV{CMAKE_GENERATOR} "MinGW Makefiles")
  endif()
endif()

# The script's own command line: in kw_options each -DNAME=VALUE before -P, and in kw_arguments
# all that follows the script's name, less a first "--".
set(kw_options "")
set(kw_arguments "")
set(kw_part options)
math(EXPR kw_last "${CMAKE_ARGC} - 1")
foreach(i RANGE 1 ${kw_last})
  string(REPLACE ";" "\\;" word "${CMAKE_ARGV${i}}")
  if(kw_part STREQUAL "options" AND word STREQUAL "-P")
    set(kw_part script)
  elseif(kw_part STREQUAL "options" AND word MATCHES "^-D.")
    list(APPEND kw_options "${word}")
  elseif(kw_part STREQUAL "script")
    set(kw_part arguments)
  elseif(kw_part STREQUAL "arguments" AND NOT (word STREQUAL "--" AND kw_arguments STREQUAL ""))
    list(APPEND kw_arguments "${word}")
  endif()
endforeach()

function(kw_require_success result failure)
  if(NOT result EQUAL 0)
    message(FATAL_ERROR "${failure}")
  endif()
endfunction()

function(kw_configure)
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -S "${kw_source}" -B "${kw_build}" --no-warn-unused-cli
      ${kw_options} ${ARGN}
    RESULT_VARIABLE result)
  kw_require_success("${result}" "Configuring ${kw_build} failed: see above.")
endfunction()

function(kw_compile folder)
  execute_process(
    COMMAND "${CMAKE_COMMAND}" --build "${folder}" --config Release --parallel ${kw_jobs} ${ARGN}
    RESULT_VARIABLE result)
  kw_require_success("${result}" "Building ${folder} failed: see above.")
endfunction()
