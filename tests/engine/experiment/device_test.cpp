#include <gtest/gtest.h>

#include "engine/experiment/calibration.hpp"
#include "engine/time/virtual_clock.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

TEST(Device, AStageIsStretchedInProportionToItsCpuTimeAndNotItsWaiting) {
  VirtualClock clock;
  const DeviceTimer phone(clock, settings_with("clock=real device=phone"), 4);
  const DeviceTimer host(clock, settings_with("clock=real"), 4);
  clock.spend(2ms);
  clock.sleep_until(1s);
  EXPECT_EQ(phone.extra(), 6ms);
  EXPECT_EQ(host.extra(), 0ms);
}

TEST(Device, TheTwoFactorsComeFromTheTwoPublishedCells) {
  const Calibration fitted = fit_factors(20ms, 1ms);
  EXPECT_DOUBLE_EQ(fitted.main_factor, 1.58);  // 1 / 31.7 s over 20 ms
  EXPECT_DOUBLE_EQ(fitted.sim_factor, 31.06);  // 1 / 32.2 s over 1 ms
  EXPECT_EQ(fitted.warning, "");

  Settings settings = settings_with("clock=real device=phone sim-factor=5");
  ASSERT_TRUE(needs_calibration(settings));
  fitted.apply_to(settings);
  EXPECT_EQ(settings.main_factor, 1.58);
  EXPECT_EQ(settings.sim_factor, 5);
}

TEST(Device, ASlowerComputerCannotBeSpedUpAndIsToldSo) {
  const Calibration fitted = fit_factors(60ms, 1ms);
  EXPECT_EQ(fitted.main_factor, 1);
  EXPECT_NE(fitted.warning, "");
}

TEST(Device, TheModelledPhoneChargesForBodies) {
  const Summary summary = run_for(3s, "device=phone objects=760");
  EXPECT_NEAR(summary.figures.sim_fps, 32.2, 0.2);
  EXPECT_NEAR(summary.realtime_factor(), 0.54, 0.01);
  EXPECT_NEAR(summary.figures.main_fps, 60, 1e-3);
}

}  // namespace
}  // namespace looplab::test
