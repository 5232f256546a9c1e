#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <regex>

#include "app/ui/code/call_shares.hpp"
#include "app/ui/code/running_code.hpp"
#include "engine/settings/setting.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

TEST(Code, TheBuiltInSourcesAreTheFilesThemselves) {
  EXPECT_GT(loop_sources().size(), 10);
  for (const Asset& source : loop_sources()) {
    EXPECT_EQ(source.text,
              contents_of(LOOPLAB_SOURCE_DIR "/engine/loop/" + std::string(source.path)));
    EXPECT_TRUE(std::ranges::all_of(source.text, [](char c) { return (c & 0x80) == 0; }))
        << source.path << " must be ASCII, which is all that the window's code font has";
  }
}

/// The name of the timing that this code is measured under, from the code alone.
std::string timing_of(const std::string& code, bool in_handoff) {
  static const std::regex call(R"((?:game\.|pacer\.(?=wait))(\w+)\()");
  static const std::regex planning(R"(timestep\.(steps_due|next_step)\(|StepPlan plan\()");
  static const std::regex handing(R"( (begin_step|begin_publish|end_publish)\(.*\{$)");
  static const std::regex acquiring(R"( acquire(_while)?\(.*\{$)");
  std::smatch found;
  if (code.ends_with("_.join();")) return "join";
  if (code.starts_with("Workers ")) return "";  // their threads have no share of their own
  if (std::regex_search(code, planning)) return "plan";
  if (std::regex_search(code, found, in_handoff ? handing : call)) return found[1];
  return in_handoff && std::regex_search(code, acquiring) ? "handoff_acquire" : "";
}

// AnyGame.EachCallsTimeIsBookedUnderItsOwnName ties the names to the timings.
TEST(Code, EachLineThatDoesWorkIsMarkedWithItsOwnTimingAndIsShown) {
  std::set<LoopCall> all_marks;
  for (const std::string choice :
       {"mode=single", "mode=pipelined", "mode=jobs", "step=accumulator", "handoff=queue",
        "handoff=swap", "handoff=wait", "handoff=try-lock", "handoff=lock"}) {
    const RunningCode code(settings_with(choice));
    std::multiset<LoopCall> marked;
    for (const Listing* file : {&code.loop_file, &code.policy_file, &code.handoff_file}) {
      std::set<LoopCall> in_file;
      for (const CodeLine& line : file->lines) {
        if (!line.is_code()) continue;
        EXPECT_EQ(line.call ? loop_call_names.at(static_cast<std::size_t>(*line.call)) : "",
                  timing_of(std::string(line.text), file == &code.handoff_file))
            << file->file << ':' << line.number;
        if (!line.call) continue;
        EXPECT_TRUE(in_file.insert(*line.call).second)
            << file->file << ':' << line.number << " would show another line's time too";
        marked.insert(*line.call);
      }
    }
    std::multiset<LoopCall> shown;
    for (const Listing* part :
         {&code.frame, &code.simulator, &code.plan, &code.handoff_writer, &code.handoff_reader}) {
      for (const CodeLine& line : part->lines) {
        if (line.call) shown.insert(*line.call);
      }
    }
    EXPECT_EQ(shown, marked) << choice;
    all_marks.insert(marked.begin(), marked.end());
  }
  EXPECT_EQ(all_marks.size(), loop_call_names.size());
}

TEST(Code, EveryChoiceOfLoopPolicyAndHandoffHasItsSource) {
  for (const char* name : {"mode", "step", "handoff"}) {
    for (const std::string_view choice : setting_named(name).choices) {
      const RunningCode code(settings_with(fmt::format("{}={}", name, choice)));
      for (const Listing* part : {&code.frame, &code.plan, &code.handoff_reader})
        EXPECT_GT(part->lines.size(), 2) << choice;
    }
  }
}

/// The percentage beside each line that has any, by the line's text.
std::map<std::string, double> lit_lines(const std::string& changes) {
  CallShares shares;
  run_for(3s, changes, &shares);
  const RunningCode code(settings_with(changes));
  std::map<std::string, double> lit;
  for (const Listing* part : {&code.frame, &code.simulator, &code.handoff_reader}) {
    for (const CodeLine& line : part->lines) {
      if (!line.call) continue;
      const double share = shares.of(shares.lane_of(*line.call)).value().share(*line.call);
      if (share > 0) lit[std::string(line.text)] = std::round(1000 * share) / 10;
    }
  }
  return lit;
}

TEST(Code, EachCostLightsUpTheLineThatPaysForIt) {
  using Lines = std::map<std::string, double>;
  // 200,000 multiplies are modelled as 7 ms.
  EXPECT_EQ(lit_lines("mode=single fps=50 overload=200000 step-cost=4"),
            (Lines{{"const Time now = pacer.wait_for_frame();", 45},
                   {"game.update();", 35},
                   {"game.step(step.dt);", 20}}));
  EXPECT_EQ(lit_lines("display=50 frame-cost=30 hz=100 step-cost=1"),
            (Lines{{"game.update();", 75},
                   {"pacer.wait_for_refresh();", 25},
                   {"game.step(step->dt);", 10},
                   {"game.wait_for_input(clock, wake);", 90}}));
  EXPECT_EQ(lit_lines("handoff=wait fps=0 hz=10 frame-cost=20"),
            (Lines{{"game.update();", 20},
                   {"game.acquire();", 80},
                   {"std::span<const State> acquire() override {", 80},
                   {"game.wait_for_input(clock, wake);", 100}}));
}

TEST(Code, StepsAreCountedForEachFrame) {
  CallShares shares;
  run_for(3s, "mode=single step=accumulator hz=100 fps=20", &shares);
  EXPECT_EQ(shares.of(Lane::main).value().steps_a_frame(), 5);
}

TEST(Code, APauseIsNoPartOfAnyShare) {
  Runner runner(contact(), settings_with("hz=50 fps=50 step-cost=5 frame-cost=10"));
  CallShares shares;
  runner.meter().add_observer(shares);
  runner.advance_to(1s);
  runner.set_paused(true);
  runner.advance_to(3s);
  runner.set_paused(false);
  while (runner.clock().now() < 4s) {
    runner.frame();
    ASSERT_NEAR(shares.of(Lane::simulator).value().share(LoopCall::step), 0.25, 0.01);
  }
}

TEST(Code, TokensAreColouredAndMakeUpTheLine) {
  const Listing listing =
      make_listing("f", "  for (Step s : due(\"a b\", 10)) {  // [plan]\n// if\n");
  const CodeLine& line = listing.lines.at(0);
  std::string joined;
  std::map<std::string_view, TokenKind> kinds;
  for (const Token& token : line.tokens) {
    joined += token.text;
    kinds[token.text] = token.kind;
  }
  EXPECT_EQ(joined, R"(for (Step s : due("a b", 10)) {)");
  EXPECT_EQ(line.indent, 2);
  EXPECT_EQ(kinds["for "], TokenKind::keyword);
  EXPECT_EQ(kinds["Step "], TokenKind::type);
  EXPECT_EQ(kinds["due"], TokenKind::call);
  EXPECT_EQ(kinds[R"("a b")"], TokenKind::literal);
  EXPECT_EQ(listing.lines.at(1).tokens.at(0).kind, TokenKind::comment);
  EXPECT_THROW(make_listing("f", "run();  // [sprint]\n"), std::logic_error);
}

}  // namespace
}  // namespace looplab::test
