# A packed scene replays with none of its files, and no output may replace one of those files.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

file(COPY ${SCENES}/ramp.obj ${SCENES}/dunes.csv DESTINATION ${WORK}/level NO_SOURCE_PERMISSIONS)
file(WRITE ${WORK}/level/hill.pgm "P5 3 2 255\nAzB~!m")
file(WRITE ${WORK}/level/line.csv "x;y;width\n0;0;9,5\n40;0;9\n80;10;9\n")
file(WRITE ${WORK}/level/scene.json [=[{"version": 1, "seconds": 1,
  "track": {"points": "line.csv"},
  "bodies": [{"mesh": "ramp.obj", "position": [0, 0, 30]},
             {"height_field": {"heights": "dunes.csv"}, "position": [0, -20, 0]},
             {"height_field": {"heights": "hill.pgm", "spacing": [9, 9]}, "position": [0, 0, 90]}],
  "vehicles": [{"grid": 0, "driver": {}}, {"position": [0, 1, 31]}, {"position": [1, 1.5, 90]}]}]=])

sim(0 level/scene.json --csv loose.csv)
set(summary "${out}")
sim(2 level/scene.json --csv level/dunes.csv)
expect_match("${err}" "level/dunes.csv: level/scene.json reads this file")
expect_same(level/dunes.csv ${SCENES}/dunes.csv)

sim(0 save level/scene.json --pack --output packed.json)
file(REMOVE_RECURSE ${WORK}/level)
sim(0 save packed.json --whole --pack --output packed.json)
sim(0 packed.json --csv packed.csv)
expect_same(loose.csv packed.csv)
if(NOT out STREQUAL summary)
  message(FATAL_ERROR "The packed scene gave the summary\n${out}and not\n${summary}")
endif()
