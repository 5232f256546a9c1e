find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_library(csv_library csv REQUIRED)
find_path(csv_folder csv.h REQUIRED)
find_path(fast_float_folder fast_float/fast_float.h REQUIRED) # libc++ 19 has no from_chars for a double
find_path(utfcpp_folder utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

looplab_find_sources(sources *.cpp)
list(FILTER sources EXCLUDE REGEX "^physics/${other_box2d_folder}/")
list(JOIN looplab_loop_folders | core_folders)
list(FILTER sources EXCLUDE REGEX "^(${core_folders})/|^os/.*/thread.cpp")
add_library(looplab_engine STATIC ${sources})
looplab_embed(looplab_engine FOLDER assets PATTERN * HEADER engine/core/assets.hpp FUNCTION all_assets)
add_library(looplab::engine ALIAS looplab_engine)
set_target_properties(looplab_engine PROPERTIES EXPORT_NAME engine)
# What is installed: the headers that docs/library.md and docs/ticks.md name, and those that they include.
target_sources(looplab_engine PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR} FILES
  capture/capture.hpp capture/findings.hpp capture/load.hpp
  core/body_id.hpp core/output_file.hpp core/random.hpp core/text.hpp core/vec2.hpp
  figure/axis.hpp figure/colour.hpp figure/figure.hpp
  load/interruption.hpp
  loop/handoff/handoff.hpp
  metrics/file_format.hpp metrics/measurement_writer.hpp metrics/meter.hpp metrics/observer.hpp
  metrics/samples.hpp metrics/summary.hpp
  physics/body.hpp physics/engines.hpp physics/ground_edge.hpp physics/rules.hpp physics/world.hpp
  recording/recording.hpp
  run/runner.hpp
  scene/actor_spec.hpp scene/foam_spec.hpp scene/game_spec.hpp scene/input.hpp scene/joint_spec.hpp
  scene/scene.hpp scene/scene_file.hpp scene/shape.hpp
  settings/captured_load.hpp settings/choices.hpp settings/setting.hpp settings/settings.hpp
  sim/arena.hpp sim/command.hpp sim/controls.hpp sim/foam.hpp sim/quantity.hpp sim/simulation.hpp
  sim/snapshot.hpp
  sync/batch_worker.hpp sync/executor.hpp sync/pool.hpp sync/reliable_queue.hpp
  terrain/field.hpp terrain/foam_worker.hpp terrain/grid.hpp terrain/job_times.hpp
  terrain/outlines.hpp terrain/stroke.hpp terrain/terrain.hpp terrain/workshop.hpp
  tick/tick_runner.hpp tick/tick_scheduler.hpp tick/tick_spec.hpp tick/tick_table.hpp
  tick/timer_wheel.hpp
  view/picture.hpp)
target_include_directories(looplab_engine SYSTEM PRIVATE ${chipmunk_folder} ${csv_folder} ${utfcpp_folder} ${fast_float_folder})
target_link_libraries(looplab_engine
  PUBLIC looplab_loop fmt::fmt
  PRIVATE box2d::box2d ${chipmunk_library} ${csv_library} spdlog::spdlog nlohmann_json::nlohmann_json)

if(EMSCRIPTEN)
  target_sources(looplab_engine PRIVATE os/posix/text.cpp)
  target_link_options(looplab_engine INTERFACE --js-library=${CMAKE_CURRENT_SOURCE_DIR}/os/web/page_calls.js)
  set_target_properties(looplab_engine PROPERTIES INTERFACE_LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/os/web/page_calls.js)
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # See os/windows/utf8_paths.cpp.
  target_link_options(looplab_engine INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
endif()

# A multiply must cost the same in every build, or `--overload` would mean something different in
# each: vectorised, it is several times cheaper.
looplab_source_options(load/matrix_chain.cpp
  OPTIONS -O2 -fno-tree-vectorize -fno-tree-slp-vectorize -fno-sanitize=all)
# The foam's loops are written for -O3 to vectorise. Fusing a multiply with an add would round a
# cell differently in a vector than in a row's remainder, and so make the tile size matter.
looplab_source_options(terrain/kernels.cpp terrain/workshop.cpp
  OPTIONS -O3 -fno-math-errno -ffp-contract=off)
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS
  "LOOPLAB_VERSION=\"${PROJECT_VERSION}\";LOOPLAB_BUILD=\"${CMAKE_BUILD_TYPE}${LOOPLAB_SANITIZE}, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
set_source_files_properties(physics/${box2d_folder}/backend.cpp PROPERTIES COMPILE_DEFINITIONS
  "LOOPLAB_BOX2D_VERSION=\"${box2d_VERSION}\"")
looplab_precompile(looplab_engine)
looplab_join_folders(looplab_engine)
