# find_package(looplab) gives the target looplab::engine.
include(CMakeFindDependencyMacro)
foreach(looplab_dependency Threads box2d fmt spdlog nlohmann_json TBB)
  find_dependency(${looplab_dependency})
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/looplab-targets.cmake)
