# What `cmake --install` installs as the component `engine`: the libraries, and their CMake package.
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME engine)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/looplab)
set(include_folder ${CMAKE_INSTALL_INCLUDEDIR}/looplab)
install(FILES LICENSE DESTINATION ${include_folder})
foreach(part loop engine)
  if(TARGET looplab_${part})
    install(TARGETS looplab_${part} EXPORT ${part}
            FILE_SET HEADERS DESTINATION ${include_folder} INCLUDES DESTINATION ${include_folder})
    install(EXPORT ${part} NAMESPACE looplab:: FILE looplab-${part}.cmake DESTINATION ${package_folder})
  endif()
endforeach()
write_basic_package_version_file(looplab-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(packaging/looplab-config.cmake.in looplab-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/looplab-config.cmake ${PROJECT_BINARY_DIR}/looplab-config-version.cmake
        DESTINATION ${package_folder})
