# What `cmake --install` installs, as the component `program`, and the .deb of that.
include(cmake/manual.cmake)

if(LOOPLAB_APP AND WIN32)
  install(TARGETS looplab looplab_console COMPONENT program)
elseif(LOOPLAB_APP)
  set(generated ${PROJECT_BINARY_DIR}/generated)
  add_custom_command(
    OUTPUT ${generated}/looplab.1.gz ${generated}/looplab
    COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
    COMMAND looplab --generate man > ${generated}/looplab.1
    COMMAND gzip -9nf ${generated}/looplab.1
    COMMAND looplab --generate bash > ${generated}/looplab
    DEPENDS looplab
    COMMENT "Generating the manual page and the completion")
  add_custom_target(reference ALL DEPENDS ${generated}/looplab.1.gz ${generated}/looplab)

  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
  set(share ${CMAKE_INSTALL_DATADIR})
  install(TARGETS looplab)
  install(FILES packaging/looplab.desktop DESTINATION ${share}/applications)
  install(FILES packaging/looplab.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
  install(FILES ${generated}/looplab.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${generated}/looplab DESTINATION ${share}/bash-completion/completions)
  install(FILES LICENSE TYPE DOC RENAME copyright)  # where Debian looks for it
  looplab_install_manual(${CMAKE_INSTALL_DOCDIR})
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL program)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Looplab project")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME looplab)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
    "Run Box2D or Chipmunk in the frame or on a thread of its own, add load, and watch the
frame rates and the bodies that tunnel through the walls. It has lessons, a
scene editor, recordings and CSV export.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are opened at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, fonts-inter, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-ipaexfont-gothic")
include(CPack)
