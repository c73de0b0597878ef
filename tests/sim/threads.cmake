# A pile-up gives the same bytes on any number of threads. The example scenes are too small for most
# stages of a tick to be shared out; this one is large enough for all of them.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

set(presets kart buggy truck bike tank hover_racer amphibian speedboat plane rally skimmer)
list(LENGTH presets preset_count)
set(side 19)
set(spacing 7)
math(EXPR last "${side} * ${side} - 1")

set(vehicles "")
set(crates "")
foreach(i RANGE ${last})
  math(EXPR x "${spacing} * (${i} % ${side} - ${side} / 2)")
  math(EXPR z "${spacing} * (${i} / ${side} - ${side} / 2)")
  math(EXPR kind "${i} % ${preset_count}")
  list(GET presets ${kind} preset)
  # Neighbours are thrown at each other.
  math(EXPR speed "12 - 24 * (${i} % 2)")
  string(APPEND vehicles "{\"preset\": \"${preset}\", \"position\": [${x}, 4, ${z}],
    \"velocity\": [${speed}, -5, 0], \"inputs\": [{\"throttle\": 1, \"steer\": 0.5}]},\n")
  string(APPEND crates "{\"motion\": \"dynamic\", \"mass\": 20, \"box\": [1, 1, 1],
    \"position\": [${x}, 8, ${z}], \"buoyancy\": {\"rest_height\": 0.5}},\n")
endforeach()

file(COPY ${SCENES}/dunes.csv ${SCENES}/ramp.obj DESTINATION ${WORK})
file(WRITE ${WORK}/pile.json "{\"version\": 1, \"seconds\": 1.5,
  \"water\": {\"level\": 0, \"waves\": [{\"amplitude\": 0.3, \"wavelength\": 20}]},
  \"bodies\": [${crates}
    {\"height_field\": {\"heights\": \"dunes.csv\", \"spacing\": [6, 6]}},
    {\"mesh\": \"ramp.obj\", \"scale\": [6, 1.5, 4]}],
  \"vehicles\": [${vehicles}]}")

sim(0 pile.json --threads 1 --events 1.csv)
set(summary "${out}")
file(STRINGS ${WORK}/1.csv collisions REGEX ",collision,.*vehicles.*vehicles")
list(LENGTH collisions count)
if(count LESS side)
  message(FATAL_ERROR "Only ${count} collisions were between vehicles.")
endif()

foreach(threads 2 4)
  sim(0 pile.json --threads ${threads} --events ${threads}.csv)
  expect_same(1.csv ${threads}.csv)
  if(NOT out STREQUAL summary)
    message(FATAL_ERROR "${threads} threads gave the summary\n${out}and not\n${summary}")
  endif()
endforeach()
