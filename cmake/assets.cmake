# Builds the text files that match PATTERN under FOLDER into a target. HEADER declares FUNCTION, which
# returns them.
function(looplab_embed target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER;PATTERN;HEADER;FUNCTION" "")
  set(root ${PROJECT_SOURCE_DIR}/${arg_FOLDER})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${root}/${arg_PATTERN})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${arg_FUNCTION}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} "-DFILES=${files}" -DHEADER=${arg_HEADER}
            -DFUNCTION=${arg_FUNCTION} -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMENT "Embedding ${arg_FOLDER}"
    VERBATIM)
  looplab_source_options(${output} OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE ${output})
endfunction()
