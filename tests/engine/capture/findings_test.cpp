// Looplab's own model plants each cause, with seeded noise. The findings must name it both from the
// run's own file and from a plain log of it, whose clock is noisy too.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/core/random.hpp"
#include "engine/lesson/lesson.hpp"
#include "tests/support/captures.hpp"

namespace looplab::test {
namespace {

class Planter {
 public:
  explicit Planter(int seed) : random_(seed), seed_(seed) {}

  std::string healthy() {
    const int hz = refresh();
    const std::array loops{
        fmt::format("mode=single fps={} frame-cost={:.2f}", hz, between(0.1, 0.45) * 1000 / hz),
        fmt::format("mode=single fps=0 frame-cost={:.2f}", between(5, 25)),
        fmt::format("mode=single display={} frame-cost={:.2f} timer-noise=0.5", hz,
                    between(0.1, 0.4) * 1000 / hz),
        fmt::format("mode=single step=accumulator smoothing=interpolate hz=50 fps={} frame-cost=3 "
                    "timer-noise=0.5",
                    hz),
        fmt::format("mode=multi smoothing=interpolate hz=30 fps={} frame-cost=3 step-cost=4", hz),
        fmt::format("mode=pipelined display={} frame-cost={:.2f} render-cost=2 gpu-cost=3", hz,
                    between(0.2, 0.5) * 1000 / hz),
        fmt::format(
            "mode=jobs display=144 swapchain=vrr frames-in-flight=2 frame-cost={:.2f} gpu-cost=8",
            between(10, 30))};
    return loops.at(random_.below(loops.size())) + noise(0.3);
  }

  std::string with(Cause cause) {
    const int hz = refresh();
    switch (cause) {
      case Cause::hitches:
        return fmt::format("{} frame-spike={:.0f} spike-every={:.2f} spikes={}",
                           pick({"mode=single frame-cost=6", "mode=single fps=0 frame-cost=9",
                                 "mode=single display=60 frame-cost=6",
                                 "smoothing=interpolate frame-cost=5"}),
                           between(35, 120), between(0.4, 1.4), pick({"periodic", "random"})) +
               noise(0.25);
      case Cause::missed_refresh:
        return fmt::format("mode=single display={} frame-cost={:.2f} cost-spread={:.2f} seed={}",
                           hz, between(0.85, 1.2) * 1000 / hz, between(0.15, 0.3), seed_);
      case Cause::wrong_speed:
        return fmt::format("mode=single step=fixed hz=60 {} frame-cost=3",
                           pick({"fps=30", "fps=50", "display=75", "fps=120", "display=144"})) +
               noise(0.3);
      case Cause::judder:
        return fmt::format("{} {} frame-cost=2 timer-noise=0.3",
                           pick({"mode=single step=accumulator", "mode=multi"}),
                           pick({"hz=50 display=60", "hz=60 display=144", "hz=30 fps=60",
                                 "hz=60 fps=75", "hz=64 display=60", "hz=60 fps=50"})) +
               noise(0.3);
      case Cause::spiral:
        return fmt::format(
                   "mode=single step=accumulator step-cost={:.1f} max-steps={} frame-cost=2",
                   between(18, 35), 3 + random_.below(8)) +
               noise(0.3);
      case Cause::gpu_bound:
        return fmt::format(
                   "mode=single fps=0 frame-cost={:.1f} gpu-cost={:.1f} frames-in-flight={}",
                   between(2, 6), between(10, 25), 1 + random_.below(3)) +
               noise(0.3);
      case Cause::cpu_bound:
        return fmt::format("mode={} fps=0 frame-cost={:.1f} gpu-cost={:.1f} frames-in-flight={}",
                           pick({"single", "pipelined"}), between(10, 25), between(1, 6),
                           2 + random_.below(2)) +
               noise(0.3);
    }
    return {};
  }

  /// As the game itself would log it. Each present is read off its clock up to 0.3 ms late.
  std::string plain_log_of(const std::string& frames_csv) {
    const Csv table(frames_csv);
    const std::vector<double> frame_ms = table.numbers("frame_ms");
    const std::vector<std::string> game_ms = table.texts("game_ms");
    const std::vector<std::string> steps = table.texts("steps");
    std::string text = "frame_ms,game_ms,steps\n";
    double late_ms = 0;
    for (std::size_t i = 0; i < frame_ms.size(); ++i) {
      const double before_ms = std::exchange(late_ms, between(0, 0.3));
      text += fmt::format("{:.3f},{},{}\n", std::max(frame_ms[i] + late_ms - before_ms, 0.0),
                          game_ms[i], steps[i]);
    }
    return text;
  }

 private:
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_.below(1000)) / 1000;
  }
  std::string pick(const std::vector<std::string>& choices) {
    return choices.at(random_.below(choices.size()));
  }
  int refresh() { return std::array{60, 75, 120, 144}.at(random_.below(4)); }
  std::string noise(double most) {
    return fmt::format(" cost-spread={:.2f} seed={}", between(0.05, most), seed_);
  }

  Random random_;
  int seed_;
};

class PlantedCause : public testing::TestWithParam<Cause> {};

TEST_P(PlantedCause, IsNamedInAtLeast95PercentOfRuns) {
  constexpr int runs = 40;
  const Cause cause = GetParam();
  // A plain log has no costs.
  const std::size_t logs = causes.at(static_cast<std::size_t>(cause)).is_fault ? 2 : 1;
  std::array<std::vector<std::string>, 2> missed;  // from the own file, and from the plain log
  for (int seed = 1; seed <= runs; ++seed) {
    Planter planter(seed);
    const std::string changes = planter.with(cause);
    const std::string own = frames_csv_of(5s, changes);
    for (std::size_t plain = 0; plain < logs; ++plain) {
      const auto capture = captured(plain != 0 ? planter.plain_log_of(own) : own);
      if (std::ranges::count(capture.findings, cause, &Finding::cause) == 0)
        missed.at(plain).push_back(changes);
    }
  }
  for (const auto& each : missed) EXPECT_LE(each.size(), runs / 20) << testing::PrintToString(each);
  RecordProperty("missed", static_cast<int>(missed[0].size() + missed[1].size()));
}

INSTANTIATE_TEST_SUITE_P(Findings, PlantedCause,
                         testing::Values(Cause::spiral, Cause::wrong_speed, Cause::hitches,
                                         Cause::missed_refresh, Cause::judder, Cause::gpu_bound,
                                         Cause::cpu_bound));

TEST(Findings, AtMost2PercentOfHealthyRunsGetAFault) {
  constexpr int runs = 150;
  std::array<std::vector<std::string>, 2> blamed;
  for (int seed = 1; seed <= runs; ++seed) {
    Planter planter(seed);
    const std::string changes = planter.healthy();
    const std::string own = frames_csv_of(5s, changes);
    for (std::size_t plain = 0; plain < 2; ++plain) {
      const auto capture = captured(plain != 0 ? planter.plain_log_of(own) : own);
      if (verdict_on(capture).english().empty())
        blamed.at(plain).push_back(changes + ": " +
                                   std::string(capture.findings.at(0).evidence.english()));
    }
  }
  for (const auto& each : blamed) EXPECT_LE(each.size(), runs / 50) << testing::PrintToString(each);
  RecordProperty("blamed", static_cast<int>(blamed[0].size() + blamed[1].size()));
}

TEST(Findings, RegularHitchesHaveTheirPeriodAndRandomOnesNone) {
  const std::string loop =
      "mode=single frame-cost=5 cost-spread=0.2 frame-spike=60 spike-every=2.8";
  const Finding regular = captured(frames_csv_of(20s, loop)).findings.at(0);
  EXPECT_NEAR(regular.period_s.value(), 2.8, 0.01);
  EXPECT_NEAR(regular.spots.at(1).x - regular.spots.at(0).x, 2.8, 0.05);
  const std::string second = repeated("10\n", 95) + "50\n";
  const auto with_stray = captured("frame_ms\n" + repeated(second, 3) + repeated("10\n", 88) +
                                   "20\n" + repeated("10\n", 5) + "50\n" + second);
  EXPECT_NEAR(with_stray.findings.at(0).period_s.value(), 1, 1e-9);
  EXPECT_EQ(captured(frames_csv_of(40s, loop + " spikes=random")).findings.at(0).period_s,
            std::nullopt);
}

TEST(Findings, GameTimeAndStepsInTheFramesFileAddUpToThoseOfTheRun) {
  const Csv table(frames_csv_of(2s, "mode=single step=accumulator hz=50 fps=100"));
  const std::vector<double> steps = table.numbers("steps");
  const std::vector<double> game_ms = table.numbers("game_ms");
  for (std::size_t i = 2; i < steps.size(); ++i) {
    EXPECT_EQ(steps[i] + steps[i - 1], 1);
    EXPECT_NEAR(game_ms[i], 20 * steps[i], 1e-3);
  }
  EXPECT_EQ(steps.size(), 200U);
}

TEST(Findings, NothingIsSaidThatTheFileCannotShow) {
  // A steady 30 FPS may be a cap, a slow display or a missed refresh.
  const auto steady = captured("frame_ms\n" + repeated("33.3\n", 200));
  EXPECT_THAT(steady.findings, testing::IsEmpty());
  EXPECT_THAT(in_english(next_steps_for(steady)),
              testing::ElementsAre(testing::HasSubstr("game_ms"), testing::HasSubstr("gpu_ms")));
  // A pause is no wrong speed, and a slower stretch no hitch.
  const std::string playing = repeated("10,10\n", 400);
  EXPECT_THAT(captured("frame_ms,game_ms\n" + playing + repeated("10,0\n", 200) + playing).findings,
              testing::IsEmpty());
  EXPECT_THAT(
      captured("frame_ms,game_ms\n" + playing + repeated("45,45\n", 100) + playing).findings,
      testing::IsEmpty());
}

TEST(Findings, TellCausesApartThatLookAlike) {
  const std::string header = "frame_ms,game_ms,steps\n";
  const std::string playing = repeated("10,10,1\n", 300);
  const std::vector<std::pair<std::string, std::string>> cases{
      {header + repeated(repeated("16.7,16.7,1\n", 5) + "77,77,1\n", 50), "hitches"},
      {header + repeated("6,6,0\n6,6,0\n9,9,1\n", 200), ""},
      {header + repeated("33.3,33.3,1\n", 200) + repeated("16.7,16.7,1\n", 400), ""},
      {header + repeated(playing + repeated("10,0,0\n", 25), 10), ""},
      {header + playing + repeated("10,0,0\n", 2000), ""},
      {header + repeated("55,33.3,2\n", 200), "wrong-speed"},
      {header + repeated("10,0.01,1\n", 200), ""},
      {frames_csv_of(3s, "mode=single display=60 fps=100 frame-cost=20"), "missed-refresh"},
      {frames_csv_of(3s, "mode=single display=60 fps=30 frame-cost=5"), ""}};
  for (const auto& [text, wanted] : cases) {
    std::string faults;
    const auto capture = captured(text);
    for (const Finding& finding : capture.findings)
      faults += finding.info().is_fault ? finding.info().kind : "";
    EXPECT_EQ(faults, wanted) << text.substr(0, 60);
  }
  EXPECT_THAT(std::string(captured(frames_csv_of(3s, "mode=single display=144 fps=60"))
                              .findings.at(0)
                              .evidence.english()),
              testing::HasSubstr("choose one that divides"));
}

TEST(Findings, EachNamesALessonThatIsBuiltIn) {
  for (const CauseInfo& cause : causes)
    EXPECT_EQ(load_lesson(std::to_string(cause.lesson)).title, cause.lesson_title);
}

}  // namespace
}  // namespace looplab::test
