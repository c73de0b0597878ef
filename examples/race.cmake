# Builds the race and runs it. What follows the script's name goes to the race:
#
#     cmake -P examples/race.cmake
#     cmake -P examples/race.cmake circuit.csv
#     cmake -P examples/race.cmake -- --help
cmake_minimum_required(VERSION 3.20...4.0)
include("${CMAKE_CURRENT_LIST_DIR}/../src/cmake/commands.cmake")

kw_configure(-DKARTWHEEL_EXAMPLES=ON --log-level=WARNING)
kw_compile("${kw_build}" --target race)

# A multi-config generator gives each configuration a folder.
find_program(race race PATHS "${kw_build}/examples/Release" "${kw_build}/examples"
  NO_DEFAULT_PATH REQUIRED)
execute_process(COMMAND "${race}" ${kw_arguments} RESULT_VARIABLE result)
kw_require_success("${result}" "The race stopped with status ${result}.")
