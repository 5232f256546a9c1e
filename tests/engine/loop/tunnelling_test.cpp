#include <gtest/gtest.h>

#include "tests/support/each_engine.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

/// 1080 objects for 30 s with 33.3 ms frames, over seeds 1 to 5.
int escapes(const std::string& loop) {
  int total = 0;
  for (int seed = 1; seed <= 5; ++seed) {
    const std::string load = " objects=1080 frame-cost=33.3 seed=" + std::to_string(seed);
    total += run_for(30s, loop + load).census.escaped;
  }
  return total;
}

TEST(Tunnelling, ElapsedTimeStepsLoseBodies) {
  EXPECT_GE(escapes("mode=single step=delta"), has_box2d_2() ? 25 : 10);
}

TEST(Tunnelling, ASimulatorThreadKeepsThem) { EXPECT_LE(escapes("mode=multi"), 1); }

TEST(Tunnelling, AnAccumulatorKeepsThem) { EXPECT_LE(escapes("mode=single step=accumulator"), 1); }

TEST(Tunnelling, ContinuousCollisionKeepsThem) { EXPECT_LE(escapes("mode=single ccd=on"), 1); }

}  // namespace
}  // namespace looplab::test
