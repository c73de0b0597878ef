# The install rules, the files that find_package(kartwheel) and pkg-config read, and CPack's archive.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(kw_package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/kartwheel)

install(DIRECTORY include/kartwheel TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(TARGETS kartwheel EXPORT kartwheel-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT kartwheel-targets NAMESPACE kartwheel:: DESTINATION ${kw_package_folder})

# Exported apart, so that a game that uses only the core never needs Jansson.
install(TARGETS kartwheel_data EXPORT kartwheel-data-targets)
install(EXPORT kartwheel-data-targets NAMESPACE kartwheel:: DESTINATION ${kw_package_folder})
if(TARGET kartwheel-sim)
  install(TARGETS kartwheel-sim)
endif()

if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
  set(kw_origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
  file(RELATIVE_PATH kw_bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(kartwheel_data PROPERTIES INSTALL_RPATH ${kw_origin})
  if(TARGET kartwheel-sim)
    set_target_properties(kartwheel-sim PROPERTIES INSTALL_RPATH ${kw_origin}/${kw_bin_to_lib})
  endif()
endif()

# A shared kartwheel::data brings Jansson with it.
set(kw_uses_jansson OFF)
if(TARGET jansson::jansson AND NOT BUILD_SHARED_LIBS)
  set(kw_uses_jansson ON)
endif()
configure_file(src/cmake/kartwheel-config.cmake.in kartwheel-config.cmake @ONLY)
write_basic_package_version_file(kartwheel-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/kartwheel-config.cmake
  ${PROJECT_BINARY_DIR}/kartwheel-config-version.cmake
  src/cmake/import.cmake
  DESTINATION ${kw_package_folder})

# Paths are given from the file's own folder, so that the whole can be moved.
function(kartwheel_install_pkg_config name description requires flags libraries)
  foreach(part INCLUDEDIR LIBDIR)
    file(RELATIVE_PATH ${part} ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_${part}})
  endforeach()
  configure_file(src/cmake/kartwheel.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(kw_core_libraries -lkartwheel)
if(NOT MSVC)
  string(APPEND kw_core_libraries " -lm")
endif()
set(kw_data_requires "kartwheel = ${PROJECT_VERSION}")
if(kw_uses_jansson)
  string(APPEND kw_data_requires ", jansson")
endif()
set(kw_data_flags "")
if(TARGET jansson::jansson)
  set(kw_data_flags -DKW_HAS_JSON)
endif()
kartwheel_install_pkg_config(kartwheel "${PROJECT_DESCRIPTION}" "" "" "${kw_core_libraries}")
kartwheel_install_pkg_config(kartwheel-data "Kartwheel's file readers"
  "${kw_data_requires}" "${kw_data_flags}" -lkartwheel_data)

if(kw_top_level)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_PACKAGE_FILE_NAME kartwheel-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME})
  if(CMAKE_SYSTEM_PROCESSOR)
    string(APPEND CPACK_PACKAGE_FILE_NAME -${CMAKE_SYSTEM_PROCESSOR})
  endif()
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES [[/\.git/]] ${PROJECT_BINARY_DIR}/ ${PROJECT_SOURCE_DIR}/build/)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
