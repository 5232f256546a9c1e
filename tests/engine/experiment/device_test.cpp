#include <gtest/gtest.h>

#include "engine/experiment/calibration.hpp"
#include "engine/load/load.hpp"
#include "engine/load/phone_steps.hpp"
#include "engine/run/options.hpp"
#include "engine/time/real_clock.hpp"
#include "engine/time/virtual_clock.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using detail::load_options_of;

TEST(Device, AStageIsStretchedInProportionToItsCpuTimeAndNotItsWaiting) {
  VirtualClock clock;
  const DeviceTimer phone(clock, load_options_of(settings_with("clock=real device=phone")), 4);
  const DeviceTimer host(clock, load_options_of(settings_with("clock=real")), 4);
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

TEST(Device, AComputerThatMultipliesMoreSlowlyDoesFewerInThePhonesTime) {
  constexpr std::chrono::nanoseconds multiply(41);
  const Calibration fitted = fit_factors(multiply * phone::multiplies, 1ms);
  EXPECT_EQ(fitted.warning, "");
  Settings settings = settings_with("clock=real device=phone overload=3000000");
  fitted.apply_to(settings);
  EXPECT_NEAR(to_ms(multiply * load_options_of(settings).multiplies_to_do()), 3e6 * 35e-6, 1);
  settings.device = Device::host;
  EXPECT_EQ(load_options_of(settings).multiplies_to_do(), 3'000'000);
}

TEST(Device, ASlowerStepCannotBeSpedUpAndTheUserIsToldSo) {
  const Calibration fitted = fit_factors(20ms, 60ms);
  EXPECT_EQ(fitted.sim_factor, 1);
  EXPECT_NE(fitted.warning, "");
}

TEST(Device, EachEngineHasItsOwnFactorForSteps) {
  const Calibration fitted{.sim_factor = 30, .sim_factors = {{EngineKind::chipmunk, 50}}};
  Settings settings = settings_with("clock=real device=phone engine=chipmunk");
  fitted.apply_to(settings);
  EXPECT_EQ(settings.sim_factor, 50);
}

/// A computer on which all that is timed takes `work`.
struct TickingClock final : RealClock {
  Time now() const override { return used; }
  Duration stage_time() const override { return used += work; }
  void spend(Duration more) override { used += more; }

  Duration work{};
  mutable Duration used{};
};

TEST(Device, AStepKeepsThePhonesTimeWhenTheComputerChangesSpeed) {
  Settings settings = settings_with("clock=real device=phone sim-factor=100");
  // The step is always twice as much work as the reference world's.
  const auto step_ms = [&](Duration own) {
    TickingClock clock;
    clock.work = own / 2;
    const LoadOptions options = load_options_of(settings);
    PhoneSteps(clock, options).stretch(options, own, [&](Duration extra) {
      clock.spend(extra);
      return true;
    });
    return to_ms(own + clock.used);
  };
  EXPECT_NEAR(step_ms(600us), 60, 0.5);  // a factor that the user gave is a fixed multiple
  settings.sim_factor = 0;
  fit_factors(20ms, 150us).apply_to(settings);
  for (const Duration own : {200us, 300us, 600us}) EXPECT_NEAR(step_ms(own), 2000 / 32.2, 0.5);
}

TEST(Device, TheOverloadKeepsThePhonesTimeWhenTheComputerChangesSpeed) {
  Settings settings = settings_with("clock=real device=phone overload=900000");
  fit_factors(20ms, 1ms).apply_to(settings);
  for (const Duration slice : {100us, 222us, 500us}) {  // of 10,000 multiplies
    TickingClock clock;
    clock.work = slice;
    Probe probe;
    FrameLoad(clock, probe, [] { return false; }).begin_frame(load_options_of(settings), 1, {});
    EXPECT_NEAR(to_ms(clock.used), 1000 / 31.7, 1.5);
  }
}

TEST(Device, TheModelledPhoneChargesForBodies) {
  const Summary summary = run_for(3s, "device=phone objects=760");
  EXPECT_NEAR(summary.figures.sim_fps, 32.2, 0.2);
  EXPECT_NEAR(summary.realtime_factor(), 0.54, 0.01);
  EXPECT_NEAR(summary.figures.main_fps, 60, 1e-3);
}

}  // namespace
}  // namespace looplab::test
