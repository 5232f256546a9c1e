cmake_minimum_required(VERSION 3.25)
project(looplab VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A 2D physics sandbox that makes game loops visible and measurable")

option(LOOPLAB_APP "Build the window and the command line" ON)
option(LOOPLAB_TESTS "Build the tests and benchmarks" ON)
option(LOOPLAB_WERROR "Treat warnings as errors" OFF)
set(LOOPLAB_SANITIZE "" CACHE STRING "Value of -fsanitize=, or empty")

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/assets.cmake)
include(cmake/found.cmake)
find_package(PkgConfig REQUIRED)

add_subdirectory(engine)
if(LOOPLAB_APP)
  add_subdirectory(app)
endif()
if(LOOPLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples/two_loops EXCLUDE_FROM_ALL)  # for the linter; a test builds it
endif()
include(cmake/install.cmake)
