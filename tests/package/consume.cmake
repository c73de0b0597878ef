# Copies the game in consumer/ out of the checkout, and builds it by the WAY of one script in ways/.
# Its lap must end in the same bits as that of REFERENCE, the same game built in this tree.
cmake_minimum_required(VERSION 3.20...4.0)
include("${SETTINGS}")

set(temporary /tmp)
foreach(variable TEMP TMPDIR)
  if(IS_DIRECTORY "$ENV{${variable}}")
    file(TO_CMAKE_PATH "$ENV{${variable}}" temporary)
  endif()
endforeach()
string(RANDOM LENGTH 12 unique)
# With a space, as many users' folders have.
set(scratch "${temporary}/kartwheel ${WAY} ${unique}")
set(prefix "${scratch}/moved")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/consumer" DESTINATION "${scratch}")

# Sets `output` to what the command printed.
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${scratch}" RESULT_VARIABLE result
    OUTPUT_VARIABLE output ERROR_VARIABLE errors OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT result EQUAL 0)
    list(JOIN ARGN " " command)
    message(FATAL_ERROR "Failed, and left its files in ${scratch}: ${command}\n${output}\n${errors}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(configure source build)
  run("${CMAKE_COMMAND}" -S "${source}" -B "${build}" -C "${BUILD}/tests/toolchain.cmake"
    --no-warn-unused-cli ${ARGN})
endfunction()

# Moved after it is installed: the package must hold no path of its own.
function(install_and_move build)
  run("${CMAKE_COMMAND}" --install "${build}" --config "${CONFIG}" --prefix "${scratch}/installed")
  file(RENAME "${scratch}/installed" "${prefix}")
endfunction()

function(expect_the_lap)
  run(${EMULATOR} "${REFERENCE}")
  set(expected "${output}")
  run(${ARGN})
  if(NOT output STREQUAL expected)
    message(FATAL_ERROR "Expected\n  ${expected}\nbut the game in ${scratch} printed\n  ${output}")
  endif()
  message(STATUS "${output}")
endfunction()

# The arguments are options for the game's CMake.
function(build_the_game_and_lap)
  configure("${scratch}/consumer" "${scratch}/build" ${ARGN})
  run("${CMAKE_COMMAND}" --build "${scratch}/build" --config "${CONFIG}" --target game)
  # Windows looks for a DLL beside the program.
  file(GLOB dlls "${prefix}/bin/*.dll")
  file(COPY ${dlls} DESTINATION "${scratch}/build")
  expect_the_lap(${EMULATOR} "${scratch}/build/game${SUFFIX}")
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/ways/${WAY}.cmake")
file(REMOVE_RECURSE "${scratch}")
