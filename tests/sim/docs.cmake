# The schema and the tuning reference say what the field tables say.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

set(advice "Rewrite it with: cmake --build build --target update-docs")
sim(0 schema --output scene.schema.json)
sim(0 reference --output tuning-reference.md)
expect_same(${SOURCE}/docs/scene.schema.json scene.schema.json ${advice})
expect_same(${SOURCE}/docs/tuning-reference.md tuning-reference.md ${advice})

file(READ ${WORK}/scene.schema.json schema)
string(JSON fastest GET "${schema}"
  definitions arcade_tuning properties drive properties top_speed maximum)
expect_match("${fastest}" "^1000$")
string(REGEX MATCHALL "#/definitions/[a-z_]+" references "${schema}")
list(REMOVE_DUPLICATES references)
foreach(reference IN LISTS references)
  get_filename_component(name ${reference} NAME)
  string(JSON found TYPE "${schema}" definitions ${name})
endforeach()
