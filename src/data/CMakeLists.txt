# kartwheel::data. OBJ and CSV need nothing; what is in json/ is built only with Jansson.
if(NOT TARGET jansson::jansson)
  find_path(JANSSON_INCLUDE_DIR jansson.h)
  find_library(JANSSON_LIBRARY jansson)
  if(JANSSON_INCLUDE_DIR AND JANSSON_LIBRARY)
    add_library(jansson::jansson UNKNOWN IMPORTED GLOBAL)
    set_target_properties(jansson::jansson PROPERTIES
      IMPORTED_LOCATION ${JANSSON_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${JANSSON_INCLUDE_DIR})
  endif()
endif()

file(GLOB data_sources CONFIGURE_DEPENDS *.c)
add_library(kartwheel_data STATIC ${data_sources})
add_library(kartwheel::data ALIAS kartwheel_data)
kartwheel_configure(kartwheel_data)
set_target_properties(kartwheel_data PROPERTIES
  EXPORT_NAME data POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(kartwheel_data PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(kartwheel_data PUBLIC kartwheel)

if(TARGET jansson::jansson)
  file(GLOB json_sources CONFIGURE_DEPENDS json/*.c)
  target_sources(kartwheel_data PRIVATE ${json_sources})
  target_link_libraries(kartwheel_data PRIVATE jansson::jansson)
  target_compile_definitions(kartwheel_data PUBLIC KW_HAS_JSON)
else()
  message(STATUS "Kartwheel: JSON and kartwheel-sim are off. Install Jansson (libjansson-dev).")
endif()
