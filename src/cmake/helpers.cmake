# What the project's CMakeLists.txt files share.

# The language and warnings of the project's own targets. None of it reaches a user's.
function(kartwheel_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 $<$<BOOL:${KARTWHEEL_WERROR}>:/WX>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -ffp-contract=off -fno-math-errno
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
      $<$<BOOL:${KARTWHEEL_WERROR}>:-Werror>)
  endif()
  if(MINGW)
    # Its isnan and signbit narrow a double in a branch that is not taken.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
  if(NOT KARTWHEEL_SIMD)
    target_compile_definitions(${target} PRIVATE KW_NO_SIMD)
  endif()
endfunction()

function(kartwheel_say_off part needs)
  message(STATUS "Kartwheel: off: ${part}. To get them, install ${needs}.")
endfunction()

# Adds each folder here that has a CMakeLists.txt, but for those named.
function(kartwheel_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    if(NOT folder IN_LIST ARGN)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()
