cmake_minimum_required(VERSION 3.25)
project(looplab_examples LANGUAGES CXX)

if(NOT TARGET looplab::engine)
  find_package(looplab 0.1 REQUIRED)
endif()

add_custom_target(examples)
foreach(example 1_delta 2_accumulator 3_interpolation 4_simulator_thread 5_own_loop
                6_own_game 7_own_policy 8_own_handoff 9_own_tick)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE looplab::engine)
  add_dependencies(examples ${example})
endforeach()

# A whole game, which needs only the core and SDL.
find_package(SDL2 QUIET)
if(SDL2_FOUND)
  add_executable(10_sdl_game 10_sdl_game.cpp)
  target_link_libraries(10_sdl_game PRIVATE looplab::loop SDL2::SDL2)
  add_dependencies(examples 10_sdl_game)
endif()
