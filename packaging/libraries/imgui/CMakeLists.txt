# Dear ImGui has no build of its own. scripts/libraries.sh copies this into its sources.
cmake_minimum_required(VERSION 3.25)
project(imgui LANGUAGES CXX)
find_package(SDL2 REQUIRED)

# The SDL2 back end is imgui_impl_sdl before 1.89.3, and imgui_impl_sdl2 since.
file(GLOB backends backends/imgui_impl_opengl3.cpp backends/imgui_impl_sdl.cpp backends/imgui_impl_sdl2.cpp)
add_library(imgui STATIC imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp ${backends})
target_include_directories(imgui PRIVATE . ${SDL2_INCLUDE_DIRS})
if(EMSCRIPTEN)
  target_link_libraries(imgui PRIVATE SDL2::SDL2)
  target_compile_definitions(imgui PRIVATE IMGUI_IMPL_OPENGL_ES3)
endif()

list(TRANSFORM backends REPLACE "cpp$" "h" OUTPUT_VARIABLE backend_headers)
install(TARGETS imgui)
install(FILES imconfig.h imgui.h ${backend_headers} TYPE INCLUDE)
