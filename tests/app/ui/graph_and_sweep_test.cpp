// What the Graph tab gathers, and the edits of an experiment, without a window.
#include <gmock/gmock.h>

#include "app/ui/experiments/experiment_edits.hpp"
#include "app/ui/graph/graph_data.hpp"
#include "engine/core/assets.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/experiment/fingerprint.hpp"
#include "engine/experiment/sweep.hpp"
#include "engine/scene/scene_file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

struct GraphedRun {
  explicit GraphedRun(const std::string& settings)
      : runner(scene_with(R"("bodies": [{"position": [0, 7]}])"),
               settings_with("hold-energy=off ccd=on " + settings)) {
    runner.meter().add_observer(graph);
    graph.add({{Subject::Kind::body, 1}, 3});
    graph.add({{Subject::Kind::body, 9}, 0});
    graph.expect(runner.watch(graph.quantities()));
  }

  GraphData graph;
  Runner runner;
};

TEST(Graph, HasEveryStepHoweverSlowTheFramesAre) {
  GraphedRun run("mode=multi frame-cost=250");
  run.runner.advance_to(1s);
  const Csv table(run.graph.csv());
  const std::vector<double> times = table.numbers("time_s");
  ASSERT_GE(times.size(), 58);
  for (std::size_t i = 0; i < times.size(); ++i) {
    EXPECT_NEAR(times[i], static_cast<double>(i + 1) / 60, 1e-6);
    EXPECT_NEAR(table.numbers("body_1_velocity_y_m_s")[i], -10 * times[i], 1e-4);
  }
  EXPECT_THAT(table.texts("body_9_x_m"), testing::Each(""));
  EXPECT_THAT(table.texts("basis"), testing::Each("modelled"));
}

TEST(Graph, AKeptTraceStaysWhileAnotherLoopRunsFromZero) {
  GraphedRun run("mode=single step=fixed");
  run.runner.advance_to(1s);
  run.graph.keep();
  Settings slow = run.runner.settings();
  slow.fps = 30;
  slow.engine = EngineKind::chipmunk;
  run.runner.configure(slow);
  run.runner.advance_to(1100ms);
  EXPECT_TRUE(run.graph.traces()[0].mixed);
  ASSERT_TRUE(run.runner.post(Reset{}));
  run.runner.advance_to(2100ms);

  const Trace& running = run.graph.traces()[0];
  const Trace& kept = run.graph.traces().at(1);
  EXPECT_EQ(kept.loop().english(), "Box2D, single, fixed at 60 Hz");
  EXPECT_EQ(running.loop().english(), "Chipmunk, single, fixed at 60 Hz");
  EXPECT_EQ(running.rows.front()[Trace::time], kept.rows.front()[Trace::time]);
  EXPECT_NEAR(kept.rows.back()[Trace::time], kept.rows.back()[Trace::real_time], 0.02);
  EXPECT_NEAR(running.rows.back()[Trace::time], running.rows.back()[Trace::real_time] / 2, 0.02);

  run.graph.remove(0);
  EXPECT_TRUE(std::isnan(kept.rows.back()[Trace::first_quantity]));
}

TEST(Graph, ItsMemoryIsBounded) {
  GraphedRun run("mode=multi hz=1000");
  run.runner.advance_to(19s);
  for (int i = 0; i < 5; ++i) run.graph.keep();
  for (std::size_t i = 0; i < 8; ++i) run.graph.add({{}, i});
  EXPECT_EQ(run.graph.quantities().size(), QuantityReadings::most);
  EXPECT_EQ(run.graph.traces().size(), 1 + GraphData::most_kept);
  EXPECT_EQ(run.graph.traces()[0].rows.size(), Trace::most_rows);
  EXPECT_NEAR(run.graph.traces()[0].rows.front()[Trace::time], 1, 0.05);
}

TEST(ExperimentEdits, EachBuiltInOneIsTheSameOnceSavedAndOpened) {
  for (const std::string_view name : built_in_names("experiment")) {
    const Experiment before = load_experiment(std::string(name));
    const Experiment after = checked(before);
    EXPECT_EQ(fingerprint(after), fingerprint(before)) << name;
    EXPECT_EQ(after.published.size(), before.published.size());
    EXPECT_EQ(after.charts, before.charts);
    EXPECT_EQ(after.split, before.split);
    EXPECT_EQ(after.chart_options.back().only, before.chart_options.back().only);
  }
}

TEST(ExperimentEdits, ASceneFileIsStillFoundFromAnotherFolder) {
  const TempDir dir;
  dir.write("ball", R"({"format": "looplab-scene", "version": 1, "name": "Ball"})");
  const Experiment opened = load_experiment(
      dir.write("a.json", R"({"format": "looplab-experiment", "version": 1, "scene": "./ball"})"));
  EXPECT_THAT(experiment_text(opened, dir.path()), testing::HasSubstr(R"("scene": "./ball")"));
  std::filesystem::create_directory(dir / "sub");
  EXPECT_EQ(
      load_experiment(dir.write("sub/b.json", experiment_text(opened, dir / "sub"))).scene->name,
      "Ball");
}

TEST(ExperimentEdits, ANewOneHasThePresentSceneAndSettings) {
  Settings settings = contact()->settings;
  settings.objects = 40;
  const Experiment named = checked(new_experiment({contact(), true, settings}));
  EXPECT_EQ(named.scene_origin, "contact");
  EXPECT_EQ(named.base, settings);

  Scene edited = *contact();
  edited.gravity = {1, 2};
  const Experiment embedded = checked(new_experiment({checked(edited), false, settings}));
  EXPECT_EQ(embedded.scene->gravity, edited.gravity);
  EXPECT_EQ(embedded.base, settings);
  EXPECT_EQ(forecast(embedded, [] { return false; }), Seconds(10 * (1 + 3)));
}

TEST(ExperimentEdits, AnySettingCanBeVariedFromItsFirstValues) {
  for (const Setting& setting : all_settings()) {
    Experiment experiment{.scene = contact(), .scene_origin = "contact"};
    vary(experiment, setting);
    const Factor factor = checked(experiment).factors.at(0);
    EXPECT_GE(factor.levels.size(), 2) << setting.name;
    if (!factor.numeric()) continue;
    EXPECT_EQ(parse_values(setting, values_text(factor)).size(), factor.levels.size())
        << setting.name;
  }
}

TEST(ExperimentEdits, ValuesAreReadAsPeopleTypeThem) {
  const Setting& hz = setting_named("hz");
  for (const char* typed :
       {"30, 60, 90", "30,60,90", " 30 60;90, ", "30 to 90 by 30", "30 TO 100 step 30"})
    EXPECT_THAT(parse_values(hz, typed), testing::ElementsAre(30, 60, 90)) << typed;
  EXPECT_THAT(parse_values(setting_named("frame-cost"), "10,0,0.5 1,000"),
              testing::ElementsAre(10, 0, 0.5, 1000));
  EXPECT_THAT(parse_values(setting_named("overload"), "1,000, 2e6"),
              testing::ElementsAre(1000, 2e6));
  for (const auto& [typed, cause] : {std::pair{"", "write a list"},
                                     {"30 to 60", "write a list"},
                                     {"30, x", "not a number"},
                                     {"60 to 30 by 5", "upward"},
                                     {"30 to 60 by 1e-9", "more than 1000"},
                                     {"1e9", "outside"}})
    EXPECT_THAT(message_of(ErrorCode::bad_value, [&, text = typed] { parse_values(hz, text); }),
                testing::HasSubstr(cause));
}

}  // namespace
}  // namespace looplab::test
