# Makes the target NAME::NAME from an installed NAME.h and its library, if there are such and the
# target does not exist yet. Distributions ship cmocka and Jansson with no CMake package, or with
# ones that disagree, so the files are looked for directly.
function(kartwheel_import name)
  if(TARGET ${name}::${name} OR CMAKE_DISABLE_FIND_PACKAGE_${name})
    return()
  endif()
  string(TOUPPER ${name} upper)
  # Where tests/run.cmake has built it, if it had to.
  set(built PATHS ${KARTWHEEL_DEPENDENCIES} PATH_SUFFIXES include lib CMAKE_FIND_ROOT_PATH_BOTH)
  find_path(${upper}_INCLUDE_DIR ${name}.h ${built})
  # A static build comes first, so that Windows has no DLL to find.
  find_library(${upper}_LIBRARY NAMES ${name}-static ${name} NAMES_PER_DIR ${built})
  if(${upper}_INCLUDE_DIR AND ${upper}_LIBRARY)
    add_library(${name}::${name} UNKNOWN IMPORTED)
    set_target_properties(${name}::${name} PROPERTIES
      IMPORTED_LOCATION "${${upper}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${${upper}_INCLUDE_DIR}")
  endif()
endfunction()
