#include <gmock/gmock.h>

#include "engine/recording/recording_writer.hpp"
#include "engine/recording/replay_player.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/files.hpp"
#include "tests/support/recorded_run.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

/// Four seconds with a throw, count changes, mode switches, a reset and a new seed.
std::string eventful_run(const std::string& changes, std::vector<Snapshot>* shown = nullptr) {
  Runner runner(contact(), settings_with(changes));
  const RecordedRun recorded(runner);
  for (int tenth = 1; tenth <= 40; ++tenth) {
    runner.advance_to(tenth * 100ms);
    const Snapshot& now = *runner.picture().snapshot;
    if (shown != nullptr) shown->push_back(now);
    Settings settings = runner.settings();
    if (tenth % 7 == 0) settings.objects += 13;
    if (tenth % 9 == 0) settings.mode = settings.mode == Mode::multi ? Mode::single : Mode::multi;
    if (tenth == 30) settings.seed = 4'000'000'000;
    runner.configure(settings);
    const Command command = tenth % 10 == 2
                                ? Command(Grab{now.bodies[0].id, {0.1F, -0.03F}, now.epoch})
                            : tenth % 10 == 6 ? Command(Release{})
                            : tenth == 20 ? Command(Reset{})
                                          : Command(Drag{direction(static_cast<float>(tenth)) * 7});
    EXPECT_TRUE(runner.post(command));
  }
  runner.finish();
  return recorded.text();
}

std::string recording_refusal(const std::string& text) {
  return message_of(ErrorCode::bad_file, [&] { recording_from(text); });
}

TEST(Recording, ThreadedAndDeltaRunsReplayToTheSameHashes) {
  for (const char* loop :
       {"step=fixed", "step=delta frame-cost=37 step-cost=21 spikes=random frame-spike=90"}) {
    Recording recording = recording_from(eventful_run(loop));
    EXPECT_FALSE(recording.cut_off);
    EXPECT_GT(recording.steps.size(), 80);
    EXPECT_EQ(first_difference(recording), std::nullopt);

    const auto grab = std::ranges::find_if(
        recording.commands, [](const auto& c) { return std::holds_alternative<Grab>(c.command); });
    const std::int64_t step = grab->step;
    recording.commands.erase(grab);
    EXPECT_EQ(first_difference(recording), step);
  }
}

TEST(Recording, OneThatIsCutOffAnywhereIsReadAsFarAsItGoes) {
  const std::string text = eventful_run("");
  std::size_t steps = 0;
  for (std::size_t size = text.find('\n'); size < text.size() - 2; size += 211) {
    const Recording recording = recording_from(text.substr(0, size));
    EXPECT_TRUE(recording.cut_off);
    EXPECT_GE(recording.steps.size(), std::exchange(steps, recording.steps.size()));
  }
  EXPECT_GT(steps, 200);
  EXPECT_TRUE(recording_from(text.substr(0, text.find("}}\n") + 1)).cut_off);
}

TEST(Recording, LineEndsAndAByteOrderMarkDoNotMatter) {
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : eventful_run("")) windows += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_FALSE(recording_from(windows).cut_off);
}

TEST(Recording, DamageIsRefusedWithItsLine) {
  const std::string text = eventful_run("");
  const auto changed = [&](std::string_view from, std::string_view to) {
    return std::string(text).replace(text.find(from), from.size(), to);
  };
  EXPECT_THAT(recording_refusal(changed(R"({"step":2,)", R"({"step":3,)")),
              HasSubstr("a.looprec:3:2: \"step\": expected 2"));
  EXPECT_THAT(recording_refusal(changed(R"("dt":0.01)", R"("dt":-0.01)")),
              HasSubstr("outside the range"));
  EXPECT_THAT(recording_refusal(changed(R"("version":4)", R"("version":99)")),
              HasSubstr("newer Looplab"));
  EXPECT_THAT(recording_refusal("{}"), HasSubstr("not a Looplab recording"));
}

TEST(Recording, AnEscapeHasThePosesOnBothSidesOfTheWall) {
  const Recording recording = recording_from(eventful_run("hz=8 step=fixed fps=8 speed=8"));
  ASSERT_FALSE(recording.escapes.empty());
  const Escape& escape = recording.escapes.front();
  EXPECT_TRUE(Bounds{}.contains(escape.before.position));
  EXPECT_FALSE(Bounds{}.contains(escape.after.position));

  Replayer replayer(recording);
  while (replayer.position() < escape.step - 1) replayer.step();
  Snapshot before;
  replayer.write(before);
  EXPECT_EQ(std::ranges::count(before.bodies, escape.before, &BodyView::pose), 1);
}

TEST(ReplayPlayer, SeeksBothWaysAndAcrossResetsToWhatWasShown) {
  std::vector<Snapshot> shown;
  const std::string text = eventful_run("step=fixed", &shown);
  ReplayPlayer player([&] { return recording_from(text); });
  for (const std::size_t index : {37, 3, 25, 24, 11, 39, 0, 32}) {
    player.seek(shown[index].step);
    ASSERT_TRUE(eventually([&] {
      const auto snapshot = player.status().snapshot;
      return snapshot && snapshot->step == shown[index].step;
    }));
    EXPECT_TRUE(std::ranges::equal(player.status().snapshot->bodies, shown[index].bodies, {},
                                   &BodyView::pose, &BodyView::pose))
        << index;
  }
  EXPECT_EQ(player.status().first_difference, std::nullopt);
}

TEST(RecordingWriter, TheRunSoFarIsACompleteRecordingAtAnyTime) {
  const TempDir dir;
  Runner runner(contact(), settings_with());
  RecordingWriter writer(runner.scene(), runner.settings(), OutputFile::replace(dir / "a"), true);
  runner.record([&](const Recorded& event) { writer.add(event); });
  runner.advance_to(1s);
  const Recording so_far = recording_from(writer.contents().get());
  EXPECT_EQ(so_far.steps.size(), 60);
  EXPECT_FALSE(so_far.cut_off);

  runner.advance_to(2s);
  runner.finish();
  writer.finish();
  EXPECT_EQ(load_recording(dir / "a").steps.size(), 120);
}

TEST(RecordingWriter, ALongRunIsSavedFromDiskAsItWasWhenAskedOrNotAtAll) {
  const TempDir dir;
  constexpr int steps = 5000;  // several blocks
  RecordingSoFar saved;
  {
    RecordingWriter writer(*contact(), settings_with(), {}, true);
    for (int step = 1; step <= 2 * steps; ++step) {
      writer.add(RecordedStep{step, Seconds(0.01), 1});
      if (step == steps) saved = writer.so_far().get();
    }
  }
  EXPECT_LT(saved.rest.size(), 100);
  OutputFile file = OutputFile::replace(dir / "whole");
  saved.copy_to(file);
  const Recording whole = load_recording(dir / "whole");
  EXPECT_EQ(whole.steps.size(), steps);
  EXPECT_FALSE(whole.cut_off);
}

}  // namespace
}  // namespace looplab::test
