// Each symptom's demonstration, and the file of a comparison.
#include "engine/lesson/symptom.hpp"

#include <gmock/gmock.h>

#include "engine/capture/findings.hpp"
#include "engine/core/json.hpp"
#include "engine/lesson/lesson.hpp"
#include "engine/scene/scene_file.hpp"
#include "tests/support/each_engine.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

double leading_readout(const Symptom& symptom, std::size_t level, std::size_t loop) {
  const ComparisonSetup shown = symptom.demonstration(level);
  Settings settings = shown.loops.at(loop);
  settings.clock = ClockKind::modelled;
  Runner runner(shown.scene, settings, {.duration = 20s});
  while (!runner.done()) runner.frame();
  return symptom.readouts.front().metric->get(runner.finish());
}

TEST(Symptoms, TheControlMakesEachFaultWorseAndTheCureIsBetter) {
  ASSERT_EQ(all_symptoms().size(), 10);
  for (const Symptom& symptom : all_symptoms()) {
    SCOPED_TRACE(std::string(symptom.name));
    const bool less_is_worse =
        symptom.readouts.front().metric->is_frame_rate() || symptom.name == "jump-height";
    const auto badness = [&](std::size_t level, std::size_t loop) {
      return (less_is_worse ? -1 : 1) * leading_readout(symptom, level, loop);
    };
    for (std::size_t level = 1; level < symptom.values.size(); ++level) {
      const double fault = badness(level, 0);
      EXPECT_GT(fault, badness(level - 1, 0));
      // Box2D 3's four sub-steps leave a quarter of a jump's error.
      const double share = symptom.name == "jump-height" && !has_box2d_2() ? 0.025 : 0.1;
      EXPECT_GT(fault - badness(level, 1), share * std::abs(fault));
    }
    EXPECT_NO_THROW(load_lesson(std::to_string(symptom.lesson)));
    for (const std::string_view fix : symptom.fixes) {
      EXPECT_THAT(std::ranges::count(fix, '\n'), testing::AllOf(testing::Ge(2), testing::Le(14)));
      EXPECT_EQ(fix.find("```"), std::string_view::npos);
    }
  }
}

// Gravity is applied before the move, which costs half a step at the take-off speed.
TEST(Symptoms, TheJumpIsAsHighAsItsStepsAllow) {
  const auto height_m = [](double step_s) {
    const int sub_steps = has_box2d_2() ? 1 : 4;
    return 13.0 * 13 / (2 * 30) - 13 * step_s / sub_steps / 2;
  };
  const Symptom& jump = symptom_named("jump-height");
  EXPECT_NEAR(leading_readout(jump, 1, 0), height_m(1.0 / 15), 0.03);
  for (std::size_t level = 0; level < 3; ++level)
    EXPECT_NEAR(leading_readout(jump, level, 1), height_m(1.0 / 60), 0.03);
}

TEST(Symptoms, EachFaultOfACaptureLeadsToOne) {
  for (const CauseInfo& cause : causes) {
    if (cause.is_fault || !cause.symptom.empty()) {
      EXPECT_EQ(symptom_named(cause.symptom).name, cause.symptom);
    }
  }
  EXPECT_THAT(message_of(ErrorCode::bad_value, [] { symptom_named("slow"); }), HasSubstr("jitter"));
}

TEST(ComparisonFile, ComesBackAsItWasSaved) {
  for (const auto& scene : {contact(), scene_with(R"("bodies": [{"position": [1, 2]}])")}) {
    ComparisonSetup setup{scene, std::vector(3, scene->settings), 0.2};
    for (Settings& loop : setup.loops) loop.frame_cost_ms = 12.5;
    setup.loops[0].mode = Mode::jobs;
    setup.loops[2].display_hz = 59.94;
    const ComparisonSetup back = read_comparison(Json::parse({"c", comparison_text(setup)}), {});
    EXPECT_EQ(back.loops, setup.loops);
    EXPECT_EQ(back.speed, 0.2);
    EXPECT_EQ(scene_text(*back.scene), scene_text(*scene));
  }
}

TEST(ComparisonFile, TheSampleOpensAndASharedSettingInALoopIsRefused) {
  std::string text = contents_of(LOOPLAB_SOURCE_DIR "/tests/samples/comparison-1.json");
  const ComparisonSetup setup = read_comparison(Json::parse({"c", text}), {});
  EXPECT_EQ(setup.loops.at(1).policy(), StepPolicy::accumulator);
  EXPECT_EQ(setup.loops.at(1).frame_cost_ms, 40);
  text.replace(text.find("\"step\""), 0, "\"seed\": 2, ");
  EXPECT_THAT(
      message_of(ErrorCode::bad_file, [&] { read_comparison(Json::parse({"c", text}), {}); }),
      HasSubstr("c:2:33: all loops share seed"));
}

}  // namespace
}  // namespace looplab::test
