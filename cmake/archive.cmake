# What `cmake --install` puts in the folder that becomes an archive. scripts/package adds the
# licences, and turns the manual into web pages.
include(cmake/manual.cmake)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS looplab DESTINATION .)
if(WIN32)
  install(TARGETS looplab_console DESTINATION .)
elseif(EMSCRIPTEN)
  install(FILES ${PROJECT_BINARY_DIR}/looplab.wasm engine/os/web/files.js packaging/looplab.svg DESTINATION .)
  install(DIRECTORY app/platform/web/site/ DESTINATION .)
endif()
looplab_install_manual(manual)

# Those that app/platform/font_search/bundled.cpp names.
foreach(font Inter-Regular.otf Inter-SemiBold.otf ipaexg.ttf DejaVuSans.ttf DejaVuSansMono.ttf)
  find_file(${font}_file ${font} REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/share/fonts
            PATH_SUFFIXES opentype/inter opentype/ipaexfont-gothic truetype/dejavu)
  install(FILES ${${font}_file} DESTINATION fonts)
endforeach()
