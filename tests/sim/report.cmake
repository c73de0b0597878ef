# The road test finds what was requested, and plots it.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

sim(0 tuning kart --whole --output kart.json)
foreach(vehicle kart.json buggy truck ${SCENES}/dragster.vehicle.json)
  sim(0 report ${vehicle} --svg report.svg)
  foreach(figure "top speed" "time to top speed" "braking distance" "turn radius" "ride height")
    expect_match("${out}" "\n${figure} [^\n]* [-+][0-2]\\.[0-9]%\n")
  endforeach()
  expect_file(report.svg "designer&#39.s curve")
endforeach()

# 60 m/s, lost evenly over 4 s.
expect_match("${out}" "\nbraking distance +m +120.000 ")

# A rally car has one turn radius and no curve, and its tyres slip a little.
sim(0 report rally)
expect_match("${out}" "\nturn radius [^\n]* [-+][0-5]\\.[0-9]%\n.*o measured\n")

# Each vehicle is tested wherever it can travel, and nowhere else.
set(close "[^\n]* [-+][0-2]\\.[0-9]%\n")
sim(0 report speedboat)
expect_match("${out}" "^On water[^\n]*\ntop speed ${close}.*\ndraught +m +0.240 ${close}")
sim(0 report submarine)
expect_match("${out}" "\nturn radius ${close}")
sim(0 report amphibian)
expect_match("${out}" "^On land.*\nOn water[^\n]*\ntop speed +m/s +15.600 ${close}")
sim(0 report plane)
expect_match("${out}" "^On land.*\nIn the air[^\n]*\ntop speed ${close}turn radius ${close}")
