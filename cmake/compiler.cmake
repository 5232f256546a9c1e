# Language level, warnings, sanitizers and build speed for every target.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${LOOPLAB_WERROR})

if(MSVC)
  set(options /W3 /utf-8 /bigobj /permissive-)
else()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  set(options -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
              -Wformat=2 -Wnon-virtual-dtor -Wno-missing-field-initializers)
  if(CMAKE_UNITY_BUILD)
    # With a target's files joined into one, these two fire across files. Other builds keep them.
    list(APPEND options -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${options}>")

# looplab_source_options(FILE... OPTIONS OPTION...), for compilers that take GCC's options.
function(looplab_source_options)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" OPTIONS)
  if(NOT MSVC)
    set_source_files_properties(${arg_UNPARSED_ARGUMENTS} PROPERTIES COMPILE_OPTIONS "${arg_OPTIONS}")
  endif()
endfunction()

if(LOOPLAB_SANITIZE)
  add_compile_options(-fsanitize=${LOOPLAB_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -Og -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${LOOPLAB_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT MSVC AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Without these two, ccache passes over every file that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

# Most of a build is reading the libraries' headers, so each target reads them once: the common
# ones and any that are given. Call it after setting single files' flags, as those files must go
# without. The lint preset turns it off.
function(looplab_precompile target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <chrono> <cmath> <condition_variable> <deque> <filesystem> <functional>
    <future> <map> <memory> <mutex> <optional> <set> <span> <sstream> <string> <thread> <variant>
    <vector> <fmt/core.h> ${ARGN})
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_source_file_property(options ${source} COMPILE_OPTIONS)
    get_source_file_property(definitions ${source} COMPILE_DEFINITIONS)
    if(options OR definitions)
      set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()

# The rest of a build is mostly compiling the same templates again, so each folder's files are joined
# into one. Presets that join all files, or go without precompiled headers, are left as they are.
function(looplab_join_folders target)
  if(CMAKE_UNITY_BUILD OR CMAKE_DISABLE_PRECOMPILE_HEADERS OR MSVC)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    if(source MATCHES "^((ui/)?[a-z]+)/")
      string(MAKE_C_IDENTIFIER ${CMAKE_MATCH_1} folder)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
endfunction()
