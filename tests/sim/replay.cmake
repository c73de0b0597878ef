# A recording gives the run again without the scene's script, and a bad one is refused.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

foreach(scene items race)
  sim(0 ${SCENES}/${scene}.json --record run.kwr --snapshots 600 --frame-ms 70 --csv live.csv
    --events live_events.csv)
  string(REGEX MATCH "hash [0-9a-f]+" hash "${out}")
  sim(0 ${SCENES}/${scene}.json --replay run.kwr --csv again.csv --events again_events.csv)
  expect_match("${out}" "${hash}")
  expect_same(live.csv again.csv)
  expect_same(live_events.csv again_events.csv)
endforeach()

file(WRITE ${WORK}/empty.json [=[{"version": 1, "seconds": 0}]=])
sim(2 empty.json --replay run.kwr)
expect_match("${err}" "run.kwr: .*needs the geometry")
sim(2 empty.json --replay empty.json)
expect_match("${err}" "not a recording")
sim(2 empty.json --replay missing.kwr)
expect_match("${err}" "cannot be read")
sim(2 empty.json --replay run.kwr --csv run.kwr)
expect_match("${err}" "would overwrite")
sim(2 empty.json --snapshots 1)
expect_match("${err}" "needs --record")
