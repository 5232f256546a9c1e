# The toolchain for the web build and its libraries. scripts/emscripten.sh sets the variable.
include($ENV{EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake)
list(APPEND CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH})

# All code in a program must agree on threads and exceptions. libc++ counts std::jthread as experimental.
add_compile_options(-pthread -fwasm-exceptions -msimd128 $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
add_link_options(-pthread -fwasm-exceptions)

# A trial link would build a second set of system libraries, without those options.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
