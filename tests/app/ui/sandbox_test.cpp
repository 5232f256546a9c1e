#include <gmock/gmock.h>

#include "app/ui/gallery/gallery_page.hpp"
#include "app/ui/sandbox/budget.hpp"
#include "app/ui/sandbox/published.hpp"
#include "engine/core/assets.hpp"
#include "engine/load/load.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

Budget budget_of(const std::string& settings) {
  Budget budget;
  Runner runner(contact(), settings_with("clock=virtual objects=4 " + settings));
  runner.meter().add_observer(budget);
  runner.advance_to(2s);
  return budget;
}

TEST(Budget, EachThreadShowsItsOwnWork) {
  const Budget budget = budget_of("frame-cost=5 step-cost=3 hz=100");
  const ThreadBudget main = budget.of(Lane::main).value();
  EXPECT_NEAR(main.logic_ms, 5, 1e-3);
  EXPECT_EQ(main.physics_ms, 0);
  EXPECT_NEAR(main.idle_ms(), 1000.0 / 60 - 5, 1e-3);
  const ThreadBudget simulator = budget.of(Lane::simulator).value();
  EXPECT_NEAR(simulator.physics_ms, 3, 1e-3);
  EXPECT_NEAR(simulator.idle_ms(), 7, 1e-3);
  EXPECT_FALSE(budget.overload_ms());
}

TEST(Budget, OneThreadCarriesThePhysicsAndTheOverloadIsPartOfItsLogic) {
  const Budget budget = budget_of("mode=single frame-cost=2 overload=900000 step-cost=3");
  const double overload_ms = to_ms(modelled_multiply * 900'000);
  EXPECT_NEAR(budget.overload_ms().value(), overload_ms, 1e-3);
  const ThreadBudget main = budget.of(Lane::main).value();
  EXPECT_NEAR(main.logic_ms, 2 + overload_ms, 1e-3);
  EXPECT_NEAR(main.physics_ms, 3, 1e-3);
  EXPECT_EQ(main.idle_ms(), 0);
  EXPECT_FALSE(budget.of(Lane::simulator));
}

TEST(Budget, WaitingForALockIsNeitherDrawingNorPhysics) {
  const Budget budget = budget_of("handoff=lock step-cost=40");
  EXPECT_GT(budget.of(Lane::main).value().waiting_ms, 10);
  EXPECT_NEAR(budget.of(Lane::main).value().drawing_ms, 0, 1e-3);
  EXPECT_NEAR(budget.of(Lane::simulator).value().physics_ms, 40, 1e-3);
}

TEST(Published, OnlyThePublishedSettingsHaveAFigure) {
  const PublishedExperiment experiment;
  Settings settings = experiment.first_settings();
  settings.main_factor = 3;
  EXPECT_EQ(experiment.rates_for(settings).main_fps, 31.7);
  EXPECT_EQ(experiment.rates_for(settings).sim_fps, 60);
  EXPECT_TRUE(PublishedExperiment::is_fitted(settings));

  settings.mode = Mode::single;
  settings = experiment.with_cell(settings, {300'000, 1080});
  EXPECT_EQ(experiment.rates_for(settings).main_fps, 12.3);
  EXPECT_FALSE(experiment.rates_for(settings).sim_fps);
  EXPECT_FALSE(PublishedExperiment::is_fitted(settings));

  for (const char* name : {"objects", "hz", "device", "engine", "step-cost"}) {
    Settings other = settings;
    setting_named(name).set(other, setting_named(name).get(settings) == 0 ? 1 : 0);
    EXPECT_FALSE(experiment.rates_for(other).main_fps) << name;
  }
  EXPECT_EQ(experiment.cells().size(), 5);
}

TEST(Gallery, EveryBuiltInSceneHasALine) {
  for (const std::string_view name : built_in_names("scene"))
    EXPECT_FALSE(gallery_line(name).empty()) << name;
}

}  // namespace
}  // namespace looplab::test
