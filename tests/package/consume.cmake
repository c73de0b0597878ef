# Copies the game in consumer/ out of the checkout, then builds and runs it against Kartwheel by
# one WAY: find_package or add_subdirectory.
cmake_minimum_required(VERSION 3.20...4.0)

set(temporary /tmp)
foreach(variable TEMP TMPDIR)
  if(IS_DIRECTORY "$ENV{${variable}}")
    file(TO_CMAKE_PATH "$ENV{${variable}}" temporary)
  endif()
endforeach()
string(RANDOM LENGTH 12 unique)
# With a space, as many users' folders have.
set(scratch "${temporary}/kartwheel ${WAY} ${unique}")

function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE result)
  if(NOT result EQUAL 0)
    list(JOIN ARGN " " command)
    message(FATAL_ERROR "Failed, and left its files in ${scratch}: ${command}")
  endif()
endfunction()

file(COPY "${CMAKE_CURRENT_LIST_DIR}/consumer" DESTINATION "${scratch}")
if(WAY STREQUAL "find_package")
  # Moved after it is installed: the package must hold no path of its own.
  run("${CMAKE_COMMAND}" --install "${BUILD}" --config "${CONFIG}" --prefix "${scratch}/installed")
  file(RENAME "${scratch}/installed" "${scratch}/moved")
  if(WITH_SIM)
    run("${scratch}/moved/bin/kartwheel-sim" --version)
  endif()
  set(options "-DCMAKE_PREFIX_PATH=${scratch}/moved")
else()
  set(options "-DKARTWHEEL_CHECKOUT=${SOURCE}")
endif()

run("${CMAKE_COMMAND}" -S "${scratch}/consumer" -B "${scratch}/build"
  -C "${BUILD}/tests/toolchain.cmake" --no-warn-unused-cli "${options}")
run("${CMAKE_COMMAND}" --build "${scratch}/build" --config "${CONFIG}")
run("${CMAKE_COMMAND}" -E chdir "${scratch}/build"
  "${CMAKE_CTEST_COMMAND}" -C "${CONFIG}" --verbose --no-tests=error)
file(REMOVE_RECURSE "${scratch}")
