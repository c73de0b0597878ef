# kartwheel::data. OBJ and CSV need nothing; what is in json/ is built only with Jansson.
file(GLOB data_sources CONFIGURE_DEPENDS *.c)
kartwheel_library(kartwheel_data ${data_sources})
add_library(kartwheel::data ALIAS kartwheel_data)
set_target_properties(kartwheel_data PROPERTIES EXPORT_NAME data)
target_link_libraries(kartwheel_data PUBLIC kartwheel)

if(TARGET jansson::jansson)
  file(GLOB json_sources CONFIGURE_DEPENDS json/*.c)
  target_sources(kartwheel_data PRIVATE ${json_sources})
  target_link_libraries(kartwheel_data PRIVATE jansson::jansson)
  target_compile_definitions(kartwheel_data PUBLIC KW_HAS_JSON)
endif()
