find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC looplab_engine GTest::gmock rapidcheck)
target_compile_definitions(test_support PUBLIC LOOPLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

function(looplab_add_tests label)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  if(LOOPLAB_SANITIZE STREQUAL "thread")
    # Left out to save time: these run on one thread, or on two that take turns on the virtual clock.
    list(FILTER sources EXCLUDE REGEX "/tests/engine/(core|lesson|scene|settings)/")
    list(FILTER sources EXCLUDE REGEX
         "/(layers|machines|simulation|statistics|stored_formats|tunnelling)_test.cpp$")
    list(FILTER sources EXCLUDE REGEX "/(game|latency|naive|overlaps|silent_physics)_test.cpp$")
  endif()
  add_executable(${label}_tests ${sources})
  target_link_libraries(${label}_tests PRIVATE test_support GTest::gtest_main)
  if(NOT LOOPLAB_SANITIZE)
    target_compile_options(${label}_tests PRIVATE -O0) # builds twice as fast
  endif()
  looplab_precompile(${label}_tests <gmock/gmock.h> <rapidcheck.h>)
  gtest_discover_tests(${label}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${label})
endfunction()

looplab_add_tests(engine engine/*.cpp)

# Only the fuzz preset can link it; elsewhere it is there for the linter.
add_executable(fuzz_readers EXCLUDE_FROM_ALL fuzz/fuzz_readers.cpp)
target_link_libraries(fuzz_readers PRIVATE looplab_engine)
target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)

if(LOOPLAB_APP)
  looplab_add_tests(app app/*.cpp gui/*.cpp)
  looplab_add_tests(monkey monkey/*.cpp gui/desktop.cpp)
  foreach(tests app_tests monkey_tests)
    target_link_libraries(${tests} PRIVATE looplab_app)
    target_compile_definitions(${tests} PRIVATE LOOPLAB_PROGRAM="$<TARGET_FILE:looplab>"
      LOOPLAB_BUILD_DIR="${PROJECT_BINARY_DIR}" LOOPLAB_CMAKE="${CMAKE_COMMAND}")
    add_dependencies(${tests} reference)
  endforeach()

  find_package(benchmark REQUIRED)
  file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
  list(FILTER bench_sources EXCLUDE REGEX "/bare_${other_box2d_folder}.cpp$")
  add_executable(benchmarks ${bench_sources})
  target_link_libraries(benchmarks PRIVATE looplab_app test_support benchmark::benchmark box2d::box2d ${chipmunk_library})
  target_compile_definitions(benchmarks PRIVATE LOOPLAB_PROGRAM="$<TARGET_FILE:looplab>")
  add_dependencies(benchmarks looplab)
endif()
