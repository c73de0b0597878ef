if(NOT TARGET jansson::jansson)
  return()
endif()

find_package(Threads REQUIRED)
file(GLOB sim_sources CONFIGURE_DEPENDS *.c)
add_executable(kartwheel-sim ${sim_sources})
kartwheel_configure(kartwheel-sim)
target_link_libraries(kartwheel-sim PRIVATE kartwheel::data Threads::Threads)

add_custom_target(update-docs
  COMMAND kartwheel-sim schema --output ${PROJECT_SOURCE_DIR}/docs/scene.schema.json
  COMMAND kartwheel-sim reference --output ${PROJECT_SOURCE_DIR}/docs/tuning-reference.md
  COMMENT "Rewriting the schema and the tuning reference from the field tables"
  VERBATIM)
