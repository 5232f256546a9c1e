cmake_minimum_required(VERSION 3.25)
project(two_loops LANGUAGES CXX)

if(NOT TARGET looplab::engine)
  find_package(looplab 0.1 REQUIRED)
endif()
add_executable(two_loops main.cpp)
target_link_libraries(two_loops PRIVATE looplab::engine)
