find_package(SDL2 2.26 REQUIRED)
find_package(CLI11 REQUIRED)
pkg_check_modules(gui REQUIRED IMPORTED_TARGET imgui stb epoxy fontconfig x11)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/app/main\\.cpp$")
add_library(looplab_app STATIC ${sources})
looplab_embed(looplab_app FOLDER engine/loop PATTERN *.hpp
              HEADER app/ui/code/loop_sources.hpp FUNCTION loop_sources)
target_link_libraries(looplab_app
  PUBLIC looplab_engine PkgConfig::gui SDL2::SDL2
  PRIVATE CLI11::CLI11 ${CMAKE_DL_LIBS})

# Its sines and cosines are written for -O3 to vectorise.
set_source_files_properties(render/body_mesh.cpp PROPERTIES COMPILE_OPTIONS -O3)
# Xlib's macros and its type `Window` would clash with the files joined to it.
set_source_files_properties(platform/window_manager.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
looplab_precompile(looplab_app)

add_executable(looplab main.cpp)
target_link_libraries(looplab PRIVATE looplab_app)
set_target_properties(looplab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
