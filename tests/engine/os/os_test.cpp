// What engine/os promises on every system.
#include <gmock/gmock.h>

#include <thread>

#include "engine/core/output_file.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/user_files.hpp"
#include "engine/os/path.hpp"
#include "engine/os/text.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/time/real_clock.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

TEST(RealClock, NoSleepOrWaitEndsBeforeItsDeadline) {
  RealClock clock;
  std::mutex mutex;
  Condition condition(clock);
  for (Duration length = 1us; length < 4ms; length += 97us) {
    Time deadline = clock.now() + length;
    clock.sleep_until(deadline);
    ASSERT_GE(clock.now(), deadline);

    deadline = clock.now() + length;
    std::unique_lock lock(mutex);
    ASSERT_FALSE(condition.wait_until(lock, deadline, [] { return false; }));
    ASSERT_GE(clock.now(), deadline);
  }
}

// A notification that was missed would leave both asleep for an hour.
TEST(RealClock, NoNotificationIsMissed) {
  RealClock clock;
  std::mutex mutex;
  Condition changed(clock);
  int turn = 0;
  const auto take_turns = [&](int first) {
    for (int mine = first; mine < 2000; mine += 2) {
      std::unique_lock lock(mutex);
      changed.wait_until(lock, never, [&] { return turn == mine; });
      ++turn;
      changed.notify_all();
    }
  };
  std::jthread other(take_turns, 1);
  take_turns(0);
  other.join();
  EXPECT_EQ(turn, 2000);
}

TEST(RealClock, AStagesTimeSeesEachShortCostAndNoSleep) {
  RealClock clock;
  for (int i = 0; i < 20; ++i) {
    const Duration before = clock.stage_time();
    clock.spend(500us);
    ASSERT_GE(clock.stage_time() - before, 500us);
  }
  const Duration before = clock.stage_time();
  const Time start = clock.now();
  clock.sleep_until(start + 200ms);
  EXPECT_LT(clock.stage_time() - before, (clock.now() - start) / 2);
}

TEST(OutputFile, ReadingAScratchFileBackDoesNotMoveWhereItIsWritten) {
  OutputFile file = OutputFile::scratch();
  file.append("first ");
  file.read_back(2, [](std::string_view) {});
  file.append("second");
  std::string all;
  file.read_back([&](std::string_view block) { all += block; });
  EXPECT_EQ(all, "first second");
}

TEST(Paths, SpacesAndJapaneseWorkInAFolderAndInAName) {
  const TempDir dir;
  std::filesystem::create_directory(dir.path() / "授業 1");
  const std::string path = dir / "授業 1/場面 表.json";

  write_atomically(path, "old");
  write_atomically(path, scene_text(*contact()));

  EXPECT_EQ(load_scene(path)->name, contact()->name);
  EXPECT_EQ(os::real_path(path).filename().u16string(), u"場面 表.json");
  EXPECT_EQ(std::filesystem::path("é😀a").u32string(), U"é😀a");
  EXPECT_EQ(os::full_path("../授業 1/./a", dir.path() / "授業 1"), dir.path() / "授業 1" / "a");
}

TEST(Paths, ASceneIsFoundWithEitherSystemsSeparator) {
  const TempDir dir;
  std::filesystem::create_directory(dir.path() / "scenes");
  dir.write("scenes/a.json", "text");
  for (const char* name : {"scenes/a.json", "scenes\\a.json"})
    EXPECT_EQ(read_text_file(scene_name_from(name, dir.path())), "text") << name;
}

TEST(Text, EverySystemLowersTheSameLetters) { EXPECT_EQ(os::lower_case(U"AÉЖΩあ"), U"aéжωあ"); }

}  // namespace
}  // namespace looplab::test
