# What kartwheel and kartwheel::data share as libraries: static unless BUILD_SHARED_LIBS is on, and
# then exporting the public headers' functions and nothing else.

function(kartwheel_library target)
  add_library(${target} ${ARGN})
  kartwheel_configure(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  if(BUILD_SHARED_LIBS)
    # A minor version may add members to structs, so a program must be compiled again for it.
    set_target_properties(${target} PROPERTIES
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(WIN32)
      # One name under every compiler, for other languages to load it by.
      set_target_properties(${target} PROPERTIES PREFIX "")
    endif()
  endif()
endfunction()

# Sets `result` to the functions that the files name at the start of a line that matches `start`.
function(kartwheel_functions_in result start)
  set(names "")
  foreach(file IN LISTS ARGN)
    file(READ ${file} text)
    string(REGEX MATCHALL "\n${start}[^\n(;]*[ *]kw_[a-z0-9_]+\\(" heads "${text}")
    list(TRANSFORM heads REPLACE "^.*[ *](kw_[a-z0-9_]+)\\($" "\\1")
    list(APPEND names ${heads})
  endforeach()
  set(${result} ${names} PARENT_SCOPE)
endfunction()

# The list goes to the linker, so a game needs no macro to tell a DLL from a static library.
function(kartwheel_export target)
  set(file ${PROJECT_BINARY_DIR}/${target})
  if(WIN32)
    list(JOIN ARGN "\n" names)
    file(CONFIGURE OUTPUT ${file}.def CONTENT "EXPORTS\n${names}\n")
    target_sources(${target} PRIVATE ${file}.def)
    return()
  elseif(APPLE)
    list(JOIN ARGN "\n_" names)
    file(CONFIGURE OUTPUT ${file}.exports CONTENT "_${names}\n")
    target_link_options(${target} PRIVATE "LINKER:-exported_symbols_list,${file}.exports")
  else()
    file(CONFIGURE OUTPUT ${file}.exports CONTENT "{ global: ${ARGN}; local: *; };\n")
    target_link_options(${target} PRIVATE "-Wl,--version-script=${file}.exports")
  endif()
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${file}.exports)
endfunction()

function(kartwheel_finish_shared_libraries)
  file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/kartwheel/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  kartwheel_functions_in(public KW_API ${headers})

  file(GLOB_RECURSE all_data_sources ${PROJECT_SOURCE_DIR}/src/data/*.c)
  kartwheel_functions_in(in_data [a-z] ${all_data_sources})
  set(core ${public})
  list(REMOVE_ITEM core ${in_data})
  kartwheel_export(kartwheel ${core})

  # With no Jansson, some of those are not built.
  get_target_property(data_sources kartwheel_data SOURCES)
  kartwheel_functions_in(built [a-z] ${data_sources})
  set(data "")
  foreach(name IN LISTS public)
    if(name IN_LIST built)
      list(APPEND data ${name})
    endif()
  endforeach()
  kartwheel_export(kartwheel_data ${data})

  # The readers use src/base, which the core does not export. It has no state, so a copy will do.
  file(GLOB base_sources ${PROJECT_SOURCE_DIR}/src/base/*.c)
  target_sources(kartwheel_data PRIVATE ${base_sources})
endfunction()
