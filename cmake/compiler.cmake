# Language level, warnings and sanitizers for every target.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wformat=2 -Wnon-virtual-dtor -Wno-missing-field-initializers)
if(LOOPLAB_WERROR)
  add_compile_options(-Werror)
endif()

if(LOOPLAB_SANITIZE)
  add_compile_options(-fsanitize=${LOOPLAB_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -Og -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${LOOPLAB_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()
