# Builds the released example and the released engine tests against an installed Looplab, as a
# user's project would. scripts/compat runs it, with RELEASED set to a copy of the released sources.
cmake_minimum_required(VERSION 3.25)
project(looplab_compat LANGUAGES CXX)

find_package(looplab 0.1 REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
enable_testing()

add_subdirectory(${RELEASED}/examples/two_loops two_loops)
add_test(NAME released_example COMMAND two_loops)
set_tests_properties(released_example PROPERTIES PASS_REGULAR_EXPRESSION
  "One thread .* 12.5 FPS, steps of up to 80 ms, [1-9][0-9]* escaped\nTwo threads .* 12.5 FPS, steps of up to 17 ms, 0 escaped")

file(GLOB_RECURSE sources ${RELEASED}/tests/engine/*.cpp ${RELEASED}/tests/support/*.cpp)
add_executable(released_tests ${sources} wrappers_test.cpp)
target_include_directories(released_tests PRIVATE ${RELEASED})
target_compile_definitions(released_tests PRIVATE LOOPLAB_SOURCE_DIR="${RELEASED}")
target_link_libraries(released_tests PRIVATE looplab::engine GTest::gmock GTest::gtest_main rapidcheck)
# As one file it builds in a fifth of the time. That would hide a header which no longer includes
# what it used to, so scripts/compat checks that by itself.
set_target_properties(released_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

file(STRINGS left-out.txt left_out REGEX "^[A-Z*]")
list(JOIN left_out ":" left_out)
include(GoogleTest)
gtest_discover_tests(released_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                     TEST_FILTER "*-${left_out}")
