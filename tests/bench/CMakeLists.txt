# Each file in scenes/ is one program, bench_NAME. One that needs a peer of its own takes a folder
# with a CMakeLists.txt, and calls kartwheel_bench there.
add_library(bench_support STATIC main.c measure.c crowd.c kartwheel.c)
kartwheel_configure(bench_support)
target_link_libraries(bench_support PUBLIC test_common)

if(CMAKE_CXX_COMPILER)
  find_package(Bullet QUIET)
endif()
if(BULLET_FOUND)
  target_sources(bench_support PRIVATE bullet.cpp)
  target_include_directories(bench_support SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(bench_support PRIVATE ${BULLET_LIBRARIES})
  target_compile_definitions(bench_support PUBLIC BENCH_HAS_BULLET)
else()
  kartwheel_say_off("Bullet's rows in the benchmark" "Bullet (libbullet-dev) and a C++ compiler")
endif()

# One benchmark program, from the sources that follow its name. ctest only checks that it runs.
function(kartwheel_bench name)
  add_executable(${name} ${ARGN})
  kartwheel_configure(${name})
  target_link_libraries(${name} PRIVATE bench_support)
  add_test(NAME ${name} COMMAND ${name} --smoke)
  set_tests_properties(${name} PROPERTIES LABELS bench TIMEOUT 300)
  set_property(GLOBAL APPEND PROPERTY kw_bench_commands COMMAND ${name})
endfunction()

file(GLOB scenes CONFIGURE_DEPENDS scenes/*.c)
foreach(source IN LISTS scenes)
  get_filename_component(name ${source} NAME_WE)
  kartwheel_bench(bench_${name} ${source})
endforeach()
kartwheel_add_folders()

# Builds and runs every benchmark, one after another.
get_property(commands GLOBAL PROPERTY kw_bench_commands)
add_custom_target(bench COMMAND ${CMAKE_COMMAND} -E true ${commands} USES_TERMINAL VERBATIM)
