# Fails if PROGRAM has any symbol of a ship, a rally car, jelly or a race. OBJECTS is a file that
# lists the library's object files.
cmake_minimum_required(VERSION 3.20)

function(read_symbols out)
  execute_process(COMMAND ${NM} -g ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [TRDS] _?kw_[a-z0-9_]+" symbols "${text}")
  list(TRANSFORM symbols REPLACE "^ . _?" "")
  if(NOT symbols)
    message(FATAL_ERROR "Found no symbol of the library in ${ARGN}")
  endif()
  set(${out} ${symbols} PARENT_SCOPE)
endfunction()

read_symbols(linked ${PROGRAM})
foreach(folder ship rally jelly race)
  file(STRINGS ${OBJECTS} objects ENCODING UTF-8 REGEX "/src/${folder}/[a-z0-9_/.]+$")
  read_symbols(symbols ${objects})
  foreach(symbol IN LISTS symbols)
    if(symbol IN_LIST linked)
      message(SEND_ERROR "${PROGRAM} links ${symbol}, of src/${folder}/")
    endif()
  endforeach()
endforeach()
