# What the tool's tests share.
cmake_minimum_required(VERSION 3.20)
file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})
set(SCENES ${SOURCE}/examples/scenes)

# Runs the tool, which must exit with `status`, and sets `out` and `err` to what it printed.
function(sim status)
  execute_process(COMMAND ${EMULATOR} ${TOOL} ${ARGN} WORKING_DIRECTORY ${WORK}
    RESULT_VARIABLE result OUTPUT_VARIABLE out ERROR_VARIABLE err ENCODING UTF-8)
  if(NOT result STREQUAL status)
    message(FATAL_ERROR "kartwheel-sim ${ARGN}: exit ${result}, expected ${status}\n${err}")
  endif()
  set(out "${out}" PARENT_SCOPE)
  set(err "${err}" PARENT_SCOPE)
endfunction()

function(expect_match text pattern)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "Expected a match for\n  ${pattern}\nin\n${text}")
  endif()
endfunction()

function(expect_file name pattern)
  file(READ ${WORK}/${name} text)
  expect_match("${text}" "${pattern}")
endfunction()

# Any further argument is advice for when they differ.
function(expect_same first second)
  execute_process(COMMAND ${CMAKE_COMMAND} -E compare_files --ignore-eol ${first} ${second}
    WORKING_DIRECTORY ${WORK} RESULT_VARIABLE differ)
  if(differ)
    message(FATAL_ERROR "${first} differs from ${second}. ${ARGN}")
  endif()
endfunction()
