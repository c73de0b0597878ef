install_and_move("${BUILD}")
set(ENV{PKG_CONFIG_PATH} "${prefix}/${LIBDIR}/pkgconfig:$ENV{PKG_CONFIG_PATH}")

function(build_with package)
  run("${PKG_CONFIG}" --cflags --libs "${package} >= 1.0")
  separate_arguments(flags UNIX_COMMAND "${output}")
  run("${C_COMPILER}" ${C_FLAGS} -std=c99 ${ARGN} consumer/game.c ${flags} -o game
    "-Wl,-rpath,${prefix}/${LIBDIR}")
  expect_the_lap("${scratch}/game")
endfunction()

build_with(kartwheel)
build_with(kartwheel-data -DGAME_READS_FILES)
