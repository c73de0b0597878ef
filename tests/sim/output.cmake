# What the tool writes: its columns, its rows, and names that stay text.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

file(WRITE ${WORK}/scene.json [=[{"version": 1, "seconds": 0.25,
  "world": {"tick_hz": 16, "gravity": [0, 0, 0]},
  "bodies": [{"name": "wall", "box": [1, 1, 1], "position": [50, 0, 0]},
             {"name": "=1+1", "motion": "kinematic", "sphere": 1, "velocity": [0, 2, 0]}],
  "vehicles": [{"name": "a,\"<b>\"", "position": [100000.125, 0, 0]}]}]=])
sim(0 scene.json --csv - --svg plot.svg)
expect_match("${out}" "^tick,time,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,grounded\n0,0,'=1")
expect_match("${out}" "\n4,0.25,'=1\\+1,0,0.5,0,0,0,0,1,0,2,0,0,0,0,0\n")
expect_match("${out}" "\n0,0,\"a,\"\"<b>\"\"\",100000.125,")
string(REGEX MATCHALL "\n" lines "${out}")
list(LENGTH lines count)
expect_match(${count} "^11$")
expect_file(plot.svg ">a,&#34.&#60.b&#62.&#34.</text>")

sim(0 ${SCENES}/jump.json --events events.csv)
expect_match("${out}" "^600 ticks, 10 s, ")
expect_file(events.csv "^tick,time,type,source,target,rule,damage")
expect_file(events.csv "takeoff,kart,.*enter,kart,gate,,0,.*exit,kart,gate,.*landing,kart,floor,")

sim(0 --help)
expect_match("${out}" "--frame-ms")
sim(0 --version)
expect_match("${out}" "^kartwheel-sim [0-9]+\\.[0-9]+\\.[0-9]+")

if(UNIX)
  file(CREATE_LINK real.csv ${WORK}/link.csv SYMBOLIC)
  sim(0 scene.json --csv link.csv --events /dev/null --svg /dev/null)
  expect_file(real.csv "^tick,")
endif()

# A write that fails part way replaces nothing, and leaves no draft.
if(UNIX AND NOT EMULATOR)
  file(WRITE ${WORK}/kept.csv "earlier")
  execute_process(COMMAND sh -c "ulimit -f 8 && exec \"$@\"" sh
    ${TOOL} ${SCENES}/jump.json --csv kept.csv --events lost.csv
    WORKING_DIRECTORY ${WORK} RESULT_VARIABLE result ERROR_VARIABLE err)
  expect_match("${result} ${err}" "^1 kartwheel-sim: kept.csv: cannot be written")
  expect_file(kept.csv "^earlier$")
  file(GLOB left RELATIVE ${WORK} ${WORK}/kept* ${WORK}/lost*)
  expect_match("${left}" "^kept.csv$")
endif()
