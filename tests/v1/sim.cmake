# Runs SIM with each command and flag that it had in version 1.0, in the current folder.
function(sim)
  execute_process(COMMAND ${EMULATOR} ${SIM} ${ARGN} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(scene ${CMAKE_CURRENT_LIST_DIR}/stored/scene.json)
set(kart ${CMAKE_CURRENT_LIST_DIR}/stored/kart.json)
sim(--help)
sim(--version)
sim(${scene} --csv run.csv --events events.csv --svg run.svg --explain --threads 2
  --frame-ms 7 --jitter-ms 2)
sim(${kart} --record run.replay --snapshots 60)
sim(${kart} --replay run.replay)
sim(check ${scene})
sim(report kart --svg report.svg)
sim(tuning kart --whole --output kart.json)
sim(save ${scene} --whole --pack --output saved.json)
sim(schema --output -)
sim(reference --output -)
