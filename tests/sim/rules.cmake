# Collision rules in a scene, their trace and their check.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

sim(0 ${SCENES}/crates.json --events events.csv --csv plain.csv)
expect_file(events.csv "collision,timid,near crate,wall,0,")
expect_file(events.csv "collision,red,far crate,smash,25,")
expect_file(events.csv "collision,red,blue,ram,4[0-9]")

sim(0 ${SCENES}/crates.json --explain --csv explained.csv)
expect_same(plain.csv explained.csv)
expect_match("${out}" "timid and near crate touch")
expect_match("${out}" "failed \"smash\"[^\n]*timid: when.min_speed_ratio is 0.2, but [^\n]* 0.15")
expect_match("${out}" "beaten \"wall\"[^\n]*red: \"smash\" of archetype \"breakable\" wins")
sim(0 ${SCENES}/crates.json --explain --events -)
expect_match("${out}" "^tick,")
expect_match("${err}" "won +\"ram\"")

sim(0 save ${SCENES}/crates.json --whole --output whole.json)
sim(0 whole.json --csv whole.csv)
expect_same(plain.csv whole.csv)

sim(0 check ${SCENES}/crates.json)
file(WRITE ${WORK}/muddle.json [=[{"version": 1, "seconds": 1,
  "rules": [{"name": "all", "priority": 5, "when": {"target": "loose"}},
            {"name": "hurt", "when": {"source": "ai", "target": "ai"}, "then": {"damage": 1}}],
  "bodies": [{"name": "barrel", "box": [1, 1, 1], "rules": [{"when": {"target": "loose"}}]}]}]=])
sim(1 check muddle.json)
expect_match("${out}" "rules.0. of entity \"barrel\" never wins: \"all\" of global \"scene\"")
expect_match("${out}" "\"hurt\" of global \"scene\" is ambiguous")

file(WRITE ${WORK}/modes.json [=[{"version": 1, "seconds": 3,
  "rule_sets": [{"scope": "mode", "name": "ghost", "rules": [{"name": "pass",
    "when": {"source": "vehicle", "target_tags": "gate"}, "then": {"ignore": true}}]}],
  "mode": [{"time": 0, "name": "ghost"}, {"time": 1.3, "name": ""}],
  "bodies": [{"box": [99, 1, 99], "position": [0, -0.5, 0]},
    {"name": "a", "box": [3, 3, 1], "position": [0, 0, 5], "identity": {"tags": "gate"}},
    {"name": "b", "box": [3, 3, 1], "position": [0, 0, 30], "identity": {"tags": "gate"}}],
  "vehicles": [{"name": "car", "position": [0, 0.42, 0], "inputs": [{"throttle": 1}]}]}]=])
sim(0 modes.json --events -)
expect_match("${out}" "car,a,pass,.*car,b,wall,")

function(refused keys words)
  file(WRITE ${WORK}/bad.json "{\"version\": 1, \"seconds\": 1, ${keys}}")
  sim(2 bad.json)
  expect_match("${err}" "${words}")
endfunction()
refused([=["mode": "arena"]=] "mode.*arena")
refused([=["mode": [{"time": 1, "name": ""}, {"time": 0, "name": ""}]]=] "mode.1..time")
refused([=["rule_sets": [{"name": "a"}, {"name": "a"}]]=] "rule_sets.1. is a second set")
refused([=["rule_sets": [{"name": "scene"}], "rules": []]=] "has too")
refused([=["rule_sets": [{"scope": "entity"}]]=] "rule_sets.0..scope")
refused([=["vehicles": [{"identity": {"archetype": "tank"}}]]=] "vehicles.0..identity.*tank")
