# SDL for the web build, which uses only its event queue, key names and game controllers: the page
# supplies the input and the canvas. SDL's own build cannot leave out its web video driver.
cmake_minimum_required(VERSION 3.25)
project(SDL2 C)

file(READ include/SDL_config_emscripten.h config)
string(REGEX REPLACE "#define SDL_(VIDEO|AUDIO|POWER|LOADSO|SENSOR)_[A-Z0-9_]+ 1" "" config "${config}")
foreach(choice VIDEO_DRIVER_DUMMY AUDIO_DISABLED LOADSO_DISABLED RENDER_DISABLED SENSOR_DISABLED)
  string(APPEND config "#define SDL_${choice} 1\n")
endforeach()
file(WRITE include/SDL_config_emscripten.h "${config}")

foreach(folder . atomic cpuinfo events file joystick joystick/emscripten libm loadso/dummy render stdlib
               thread thread/pthread timer timer/unix video video/dummy video/yuv2rgb)
  aux_source_directory(src/${folder} sources)
endforeach()
add_library(SDL2 STATIC ${sources})
target_include_directories(SDL2 PRIVATE include)
target_include_directories(SDL2 INTERFACE $<INSTALL_INTERFACE:include/SDL2>)

include(CMakePackageConfigHelpers)
file(STRINGS include/SDL_version.h numbers REGEX "#define SDL_(MAJOR_VERSION|MINOR_VERSION|PATCHLEVEL)")
string(REGEX REPLACE "#define [A-Z_]+ +" "" numbers "${numbers}")
list(JOIN numbers . version)
write_basic_package_version_file(SDL2ConfigVersion.cmake VERSION ${version} COMPATIBILITY SameMajorVersion)
install(TARGETS SDL2 EXPORT SDL2Config)
install(EXPORT SDL2Config NAMESPACE SDL2:: DESTINATION lib/cmake/SDL2)
install(FILES ${PROJECT_BINARY_DIR}/SDL2ConfigVersion.cmake DESTINATION lib/cmake/SDL2)
install(DIRECTORY include/ DESTINATION include/SDL2)
