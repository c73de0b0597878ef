# No CMake, no generated file and no flag but the include paths.
file(GLOB_RECURSE sources RELATIVE "${SOURCE}" "${SOURCE}/src/*.c")
list(FILTER sources EXCLUDE REGEX "^src/data/")
list(TRANSFORM sources PREPEND "${SOURCE}/")
run("${C_COMPILER}" "-I${SOURCE}/include" "-I${SOURCE}/src" ${sources} consumer/game.c -lm
  -o game${SUFFIX})
expect_the_lap(${EMULATOR} "${scratch}/game${SUFFIX}")
