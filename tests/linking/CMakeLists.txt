# A game pays only for the models that it uses.
if(TARGET hello AND CMAKE_NM AND NOT MSVC AND NOT XCODE AND NOT BUILD_SHARED_LIBS)
  set(objects ${CMAKE_CURRENT_BINARY_DIR}/objects-$<CONFIG>.txt)
  file(GENERATE OUTPUT ${objects} CONTENT "$<JOIN:$<TARGET_OBJECTS:kartwheel>,\n>\n")
  add_test(NAME linking_hello_has_no_other_model COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
    -DOBJECTS=${objects} -DPROGRAM=$<TARGET_FILE:hello> -P ${CMAKE_CURRENT_SOURCE_DIR}/unused.cmake)
endif()
