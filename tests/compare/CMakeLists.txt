# Two programs that scripts/compare-with builds once for each of the installs that it compares.
cmake_minimum_required(VERSION 3.25)
project(looplab_against LANGUAGES CXX)

if(NOT TARGET looplab::engine)
  find_package(looplab 0.1 REQUIRED)
endif()
foreach(program seeded_runs timed_steps)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE looplab::engine)
endforeach()
