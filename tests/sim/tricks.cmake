# Tricks go in by name, and come out as the turns of a landing.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

string(REPEAT "[^,]*," 9 nine_cells)
sim(0 ${SCENES}/tricks.json --events events.csv)
expect_file(events.csv "^[^\n]*,surface,flips,rolls,spins[,\n]")
expect_file(events.csv "landing,flipper,floor,${nine_cells}1,0,0[,\n]")
expect_file(events.csv "landing,twister,floor,${nine_cells}0,-1,1[,\n]")
expect_file(events.csv "landing,pilot,floor,${nine_cells}[1-9],0,0[,\n]")

file(WRITE ${WORK}/twice.json [=[{"version": 1, "seconds": 5,
  "bodies": [{"name": "floor", "box": [50, 1, 50]}],
  "vehicles": [{"name": "car", "position": [0, 4, 0], "velocity": [0, 18, 0], "inputs": [
    {"time": 0.5, "tricks": ["front_flip"]}, {"time": 1, "tricks": ["front_flip"]}]}]}]=])
sim(0 twice.json --events -)
expect_match("${out}" "landing,car,floor,${nine_cells}-2,0,0[,\n]")

function(refused tricks words)
  file(WRITE ${WORK}/bad.json
    "{\"version\": 1, \"seconds\": 1, \"vehicles\": [{\"inputs\": [{\"tricks\": ${tricks}}]}]}")
  sim(2 bad.json)
  expect_match("${err}" "${words}")
endfunction()
refused([=[["backflip"]]=] "tricks.0. .*backflip.*back_flip")
refused([=[[2]]=] "tricks.0. .*front_flip")
refused([=["back_flip"]=] "tricks ")
refused([=[["back_flip", "back_flip"]]=] "tricks.1.*already")
