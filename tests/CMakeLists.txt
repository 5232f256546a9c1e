find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC looplab_engine GTest::gmock rapidcheck)
target_compile_definitions(test_support PUBLIC LOOPLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

function(looplab_add_tests label)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${label}_tests ${sources})
  target_link_libraries(${label}_tests PRIVATE test_support GTest::gtest_main)
  if(NOT LOOPLAB_SANITIZE)
    target_compile_options(${label}_tests PRIVATE -O0) # builds twice as fast
  endif()
  gtest_discover_tests(${label}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${label})
endfunction()

looplab_add_tests(engine engine/*.cpp)

if(LOOPLAB_APP)
  looplab_add_tests(app app/*.cpp gui/*.cpp)
  target_link_libraries(app_tests PRIVATE looplab_app)
  target_compile_definitions(app_tests PRIVATE LOOPLAB_PROGRAM="$<TARGET_FILE:looplab>")
  add_dependencies(app_tests looplab)

  find_package(benchmark REQUIRED)
  file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(benchmarks ${bench_sources})
  target_link_libraries(benchmarks PRIVATE looplab_app benchmark::benchmark)
endif()
