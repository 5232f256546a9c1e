find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

looplab_find_sources(support_sources support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC looplab_engine GTest::gmock rapidcheck)
target_compile_definitions(test_support PUBLIC LOOPLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

function(looplab_add_tests label)
  looplab_find_sources(sources ${ARGN})
  if(LOOPLAB_SANITIZE STREQUAL "thread")
    # Left out to save time: these run on one thread, or on two that take turns on the virtual clock.
    list(FILTER sources EXCLUDE REGEX "^engine/(capture/|core/|lesson/|scene/|settings/|os/posix/files)")
    list(FILTER sources EXCLUDE REGEX
         "/(layers|machines|simulation|statistics|stored_formats|tunnelling)_test.cpp$")
    list(FILTER sources EXCLUDE REGEX "/(game|latency|naive|naive_rows|overlaps|silent_physics)_test.cpp$")
    list(FILTER sources EXCLUDE REGEX "/(picture|second_rules|sensors|thrusters)_test.cpp$")
    list(FILTER sources EXCLUDE REGEX "/(accuracy|display|engines|hold|solver_error|uneven_time)_test.cpp$")
    # Of the app's tests, only those of its background jobs.
    list(FILTER sources INCLUDE REGEX "^(engine|monkey)/|^gui/(desktop|drop|background_jobs_test).cpp$|/(background|recovery)_test.cpp$")
  endif()
  looplab_add_executable(${label}_tests ${sources})
  target_link_libraries(${label}_tests PRIVATE test_support GTest::gtest_main)
  if(NOT LOOPLAB_SANITIZE AND NOT MSVC)
    target_compile_options(${label}_tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>) # builds twice as fast
  endif()
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS AND NOT MSVC)
    # So does this; the presets without precompiled headers make their own choice.
    # A name that is private to one file can then seem to be shadowed in another.
    set_target_properties(${label}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
    target_compile_options(${label}_tests PRIVATE -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Otherwise each inline function gets a section of its own, and linking those takes minutes.
    target_compile_options(${label}_tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fwhole-program>)
  endif()
  looplab_precompile(${label}_tests <gmock/gmock.h> <rapidcheck.h>)
  gtest_discover_tests(${label}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${label})
endfunction()

looplab_add_tests(engine engine/*.cpp)

if(EMSCRIPTEN) # for web/engine.js
  target_compile_options(engine_tests PRIVATE -Wno-shorten-64-to-32) # they index by a step's number
  target_link_options(engine_tests PRIVATE -O1 -sENVIRONMENT=node -sMODULARIZE -sINVOKE_RUN=0 -sEXIT_RUNTIME
                      -sEXPORTED_RUNTIME_METHODS=FS,callMain -lnodefs.js)
endif()

# The rest start programs, and drive an X server.
if(WIN32 OR APPLE OR EMSCRIPTEN)
  return()
endif()

# Only the fuzz preset can link it; elsewhere it is there for the linter.
add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/fuzz_readers.cpp)
target_link_libraries(fuzz_readers PRIVATE looplab_engine)
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)

if(LOOPLAB_APP)
  looplab_add_tests(app app/*.cpp gui/*.cpp)
  looplab_add_tests(monkey monkey/*.cpp gui/desktop.cpp gui/drop.cpp)
  # The monkey preloads this. If Mesa were unloaded before the leak check, the blocks that its globals
  # hold would be reported as leaks, with no name to suppress them by.
  file(CONFIGURE OUTPUT keep_loaded.cpp CONTENT "extern \"C\" int dlclose(void*) { return 0; }\n")
  add_library(keep_loaded MODULE ${CMAKE_CURRENT_BINARY_DIR}/keep_loaded.cpp)
  # No sanitizers, as the programs that the window starts inherit it.
  set_target_properties(keep_loaded PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "")
  target_compile_definitions(monkey_tests PRIVATE LOOPLAB_KEEP_LOADED="$<TARGET_FILE:keep_loaded>")
  add_dependencies(monkey_tests keep_loaded)
  # They test the Windows program from this side. scripts/test-windows runs them.
  add_executable(wine_tests EXCLUDE_FROM_ALL wine/wine_test.cpp gui/desktop.cpp)
  target_link_libraries(wine_tests PRIVATE test_support GTest::gtest_main)
  target_compile_options(wine_tests PRIVATE -O0)
  foreach(tests app_tests monkey_tests wine_tests)
    target_link_libraries(${tests} PRIVATE looplab_app)
    target_compile_definitions(${tests} PRIVATE LOOPLAB_PROGRAM="$<TARGET_FILE:looplab>"
      LOOPLAB_BUILD_DIR="${PROJECT_BINARY_DIR}" LOOPLAB_CMAKE="${CMAKE_COMMAND}")
    add_dependencies(${tests} reference)
  endforeach()

  find_package(X11 REQUIRED)
  target_link_libraries(app_tests PRIVATE X11::X11)
  target_link_libraries(monkey_tests PRIVATE X11::X11)
  # Xlib's macros would clash with the files joined to it.
  set_source_files_properties(gui/drop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

  find_package(benchmark REQUIRED)
  file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
  list(FILTER bench_sources EXCLUDE REGEX "/bare_${other_box2d_folder}.cpp$")
  add_executable(benchmarks ${bench_sources})
  target_link_libraries(benchmarks PRIVATE looplab_app test_support benchmark::benchmark box2d::box2d ${chipmunk_library})
  target_compile_definitions(benchmarks PRIVATE LOOPLAB_PROGRAM="$<TARGET_FILE:looplab>")
  add_dependencies(benchmarks looplab)
endif()
