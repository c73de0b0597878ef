# The install rules, and the files that find_package(kartwheel) reads.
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

set(kw_uses_jansson OFF)
if(TARGET jansson::jansson)
  set(kw_uses_jansson ON)
endif()
configure_file(src/cmake/kartwheel-config.cmake.in kartwheel-config.cmake @ONLY)
# Until 1.0, any minor version may change the API.
write_basic_package_version_file(kartwheel-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/kartwheel-config.cmake
  ${PROJECT_BINARY_DIR}/kartwheel-config-version.cmake
  src/cmake/import.cmake
  DESTINATION ${kw_package_folder})
