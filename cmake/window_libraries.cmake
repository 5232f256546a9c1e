# The target window_libraries: SDL2, Dear ImGui, libepoxy and stb. The last three are found by their
# files, as no two package managers describe them alike.
find_package(SDL2 2.26 REQUIRED)
add_library(window_libraries INTERFACE)

foreach(header imgui.h imgui_impl_opengl3.h epoxy/gl.h stb_truetype.h)
  string(MAKE_C_IDENTIFIER ${header} name)
  find_path(${name}_folder ${header} PATH_SUFFIXES imgui imgui/backends stb REQUIRED)
  target_include_directories(window_libraries SYSTEM INTERFACE ${${name}_folder})
endforeach()
find_library(imgui_library imgui REQUIRED)
if(NOT EMSCRIPTEN)
  find_library(epoxy_library epoxy REQUIRED)
endif()

# stb is only headers, but Debian also compiles them, and its ImGui needs that library.
if(NOT LOOPLAB_ARCHIVE)
  find_library(stb_library stb)
endif()
if(NOT stb_library)
  file(CONFIGURE OUTPUT generated/stb.cpp CONTENT "#define STB_TRUETYPE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
#include <stb_truetype.h>
")
  add_library(stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/generated/stb.cpp)
  target_include_directories(stb SYSTEM PRIVATE ${stb_truetype_h_folder})
  set(stb_library stb)
endif()

target_link_libraries(window_libraries INTERFACE
  ${imgui_library} ${stb_library} ${epoxy_library} SDL2::SDL2 ${CMAKE_DL_LIBS})
