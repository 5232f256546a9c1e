# What depends on the system that is built for. Its own code is in the folders of that name in
# engine/os, app/platform and the tests; a build leaves out the other systems'.
if(WIN32)
  set(other_system_folders posix|web)
  add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX SDL_MAIN_HANDLED)

  enable_language(RC)
  configure_file(packaging/windows/looplab.manifest.in generated/looplab.manifest @ONLY)
  configure_file(packaging/windows/looplab.rc.in generated/looplab.rc @ONLY)
  # Linux gives each thread 8 MiB of stack, and Chipmunk recurses through a whole pile of bodies.
  math(EXPR stack_bytes "8 << 20")
  if(MSVC)
    add_link_options(/STACK:${stack_bytes} /MANIFEST:NO /ENTRY:mainCRTStartup)
  else()
    add_link_options(LINKER:--stack,${stack_bytes})
    add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-mbig-obj>)
  endif()
elseif(EMSCRIPTEN)
  set(other_system_folders posix|windows|desktop)
  # The program's main thread is a worker, which may wait, and so the page never has to.
  add_link_options(-sPROXY_TO_PTHREAD -sSTACK_SIZE=8MB -sDEFAULT_PTHREAD_STACK_SIZE=4MB
                   -sINITIAL_MEMORY=96MB -sMAXIMUM_MEMORY=2GB -sALLOW_MEMORY_GROWTH -Wno-pthreads-mem-growth
                   -Wno-version-check)
else()
  set(other_system_folders windows|web)
endif()

if(LOOPLAB_ARCHIVE AND MINGW)
  add_link_options(-static)
elseif(LOOPLAB_ARCHIVE AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # The graphics driver loads the system's C++ library, which must not meet the symbols of ours.
  add_link_options(-static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
  # An unused part of that library would ask for a newer C library than Ubuntu 22.04 has.
  add_link_options(LINKER:--gc-sections)
endif()

# Sets `list` to the sources that match the patterns, less those of the other systems.
function(looplab_find_sources list)
  file(GLOB_RECURSE found RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${ARGN})
  list(FILTER found EXCLUDE REGEX "(^|/)(${other_system_folders})/")
  set(${list} ${found} PARENT_SCOPE)
  # The macros of <windows.h> would break the files that were joined to these.
  list(FILTER found INCLUDE REGEX "(^|/)windows/")
  set_source_files_properties(${found} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

function(looplab_add_executable target)
  add_executable(${target} ${ARGN})
  if(WIN32)
    target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated/looplab.rc)
    set_source_files_properties(${PROJECT_BINARY_DIR}/generated/looplab.rc PROPERTIES
      OBJECT_DEPENDS ${PROJECT_BINARY_DIR}/generated/looplab.manifest)
  endif()
endfunction()
