# Gets what the tests lack, builds everything and runs ctest, which is given what follows "--":
#
#     cmake -P tests/run.cmake
#     cmake -P tests/run.cmake -- -R unit_base
cmake_minimum_required(VERSION 3.20...4.0)
include("${CMAKE_CURRENT_LIST_DIR}/../src/cmake/commands.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")

kw_configure(-DKARTWHEEL_TESTS=ON -DKARTWHEEL_EXAMPLES=ON)
kw_get_dependencies()
kw_compile("${kw_build}")

execute_process(
  COMMAND "${CMAKE_CTEST_COMMAND}" -C Release --parallel ${kw_jobs} --output-on-failure
    --no-tests=error ${kw_arguments}
  WORKING_DIRECTORY "${kw_build}"
  RESULT_VARIABLE result)
kw_require_success("${result}" "The tests did not pass.")
