find_package(CLI11 REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/window_libraries.cmake)

looplab_find_sources(sources cli/*.cpp platform/*.cpp render/*.cpp tools/*.cpp ui/*.cpp)
list(FILTER sources EXCLUDE REGEX "/font_search/")
add_library(looplab_app STATIC ${sources})
looplab_embed(looplab_app FOLDER engine/loop PATTERN *.hpp
              HEADER app/ui/code/running_code.hpp FUNCTION loop_sources)
target_link_libraries(looplab_app PUBLIC looplab_engine window_libraries PRIVATE CLI11::CLI11)

if(LOOPLAB_ARCHIVE OR WIN32)
  target_sources(looplab_app PRIVATE platform/font_search/bundled.cpp)
else()
  find_package(Fontconfig REQUIRED)
  target_sources(looplab_app PRIVATE platform/font_search/fontconfig.cpp)
  target_link_libraries(looplab_app PRIVATE Fontconfig::Fontconfig)
endif()
if(WIN32)
  target_link_libraries(looplab_app PRIVATE comctl32 imm32)
elseif(NOT APPLE AND NOT EMSCRIPTEN)
  find_package(X11 REQUIRED)
  target_include_directories(looplab_app SYSTEM PRIVATE ${X11_INCLUDE_DIR})
  # Xlib's macros and its type `Window` would clash with the files joined to it.
  set_source_files_properties(platform/posix/window_system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# Its sines and cosines are written for -O3 to vectorise.
looplab_source_options(render/body_mesh.cpp OPTIONS -O3)
looplab_precompile(looplab_app)
looplab_join_folders(looplab_app)

add_library(looplab_main OBJECT main.cpp)
target_link_libraries(looplab_main PUBLIC looplab_app)
function(looplab_add_program target)
  looplab_add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE looplab_main)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME looplab RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

# On Windows a program either gets a console window when it is double-clicked, or is not waited for
# by a shell. So there is one of each kind, and for the word `looplab` a shell prefers the .com.
looplab_add_program(looplab WIN32)
if(WIN32)
  looplab_add_program(looplab_console)
  set_target_properties(looplab_console PROPERTIES
    SUFFIX .com ARCHIVE_OUTPUT_NAME looplab_console PDB_NAME looplab_console)
elseif(EMSCRIPTEN)
  # platform/web/site/program.js loads it. Starting a worker takes several frames, so some wait ready.
  target_link_options(looplab PRIVATE
    -sENVIRONMENT=web,worker -sMODULARIZE -sEXPORT_NAME=loadLooplab -sINVOKE_RUN=0 -sPTHREAD_POOL_SIZE=8
    -sEXPORTED_RUNTIME_METHODS=FS,ENV,callMain,ccall,wasmMemory -sDYNAMIC_EXECUTION=0
    -sOFFSCREENCANVAS_SUPPORT -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
endif()
