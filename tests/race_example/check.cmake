cmake_minimum_required(VERSION 3.20...4.0)

# Runs the race with the arguments that follow, and checks its exit status and what it says.
function(expect status words)
  execute_process(COMMAND "${RACE}" ${ARGN}
    RESULT_VARIABLE result OUTPUT_VARIABLE said ERROR_VARIABLE said)
  if(NOT result EQUAL status OR NOT said MATCHES "${words}")
    message(FATAL_ERROR "race ${ARGN}: expected ${status} and '${words}', got ${result}: ${said}")
  endif()
endfunction()

function(expect_file path pattern)
  file(READ "${path}" text)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "${path} does not match '${pattern}'")
  endif()
endfunction()

file(WRITE "R&D.csv" "x,y,width\n60,0,12\n0,60,12\n-60,0,12\n0,-60,12\n")
file(WRITE sprint.csv "x,y,width\n0,0,12\n100,0,12\n200,30,12\n300,30,12\n")
file(WRITE broken.csv "x,y,width\n0,0,12\n100,oops,12\n")
file(WRITE out.svg "earlier")

expect(0 "Usage: race" --help)
expect(2 "--laps: expected a whole number" --laps 0)
expect(2 "kart, buggy or truck" --preset=tank)
expect(2 "--speed" --speed 3)
expect(2 "missing.csv" missing.csv)
expect(2 "one lap" sprint.csv --laps 2)
expect(2 "other than the circuit" sprint.csv --output sprint.csv)
expect(1 "cannot write" sprint.csv --output no/such/folder.svg)
expect(2 "broken.csv:3: expected a number for y" broken.csv --output out.svg)
expect_file(out.svg "^earlier$")

expect(0 "one run of" sprint.csv --preset truck --output out.svg)
expect(0 "2 laps of.* 8  [A-Z]" "R&D.csv" --laps 2 --output out.svg)
expect_file(out.svg ">R&#38;D.csv<.*<polyline.*Speed, m/s.*</svg>")
