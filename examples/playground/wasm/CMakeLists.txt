# The library as WebAssembly. `npm run library` builds it.
cmake_minimum_required(VERSION 3.20...4.0)
set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/toolchain.cmake CACHE FILEPATH "")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
project(kartwheel_playground LANGUAGES C)

get_filename_component(root ../../.. ABSOLUTE)
add_subdirectory(${root} kartwheel)

function(add_module name)
  add_executable(${name} ${ARGN})
  kartwheel_configure(${name})
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  target_link_options(${name} PRIVATE -mexec-model=reactor
    -Wl,--export-dynamic,--strip-all,--stack-first,-z,stack-size=1048576)
endfunction()

# The page may call any public function.
add_module(playground callbacks.c circuit.c)
target_include_directories(playground PRIVATE ${root}/examples)
target_link_libraries(playground PRIVATE
  -Wl,--whole-archive kartwheel_data kartwheel -Wl,--no-whole-archive,--export=malloc,--export=free)

# One module for each determinism scene, for `npm run goldens`.
add_custom_target(scenes)
file(GLOB shared CONFIGURE_DEPENDS ${root}/tests/determinism/*.c ${root}/tests/common/*.c)
# These two need threads.
list(FILTER shared EXCLUDE REGEX "/(main|worker)\\.c$")
add_library(scene_hash OBJECT EXCLUDE_FROM_ALL scene_hash.c ${shared})
kartwheel_configure(scene_hash)
target_include_directories(scene_hash PUBLIC ${root}/src ${root}/tests)
target_link_libraries(scene_hash PUBLIC kartwheel)
file(GLOB scenes CONFIGURE_DEPENDS ${root}/tests/determinism/scenes/*.c)
foreach(source IN LISTS scenes)
  get_filename_component(scene ${source} NAME_WE)
  add_module(scene_${scene} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(scene_${scene} PRIVATE scene_hash)
  add_dependencies(scenes scene_${scene})
endforeach()
