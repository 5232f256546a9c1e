// What only Windows can do to us, and its side of the tests in ../posix.
#include <gmock/gmock.h>

#include <array>
#include <atomic>

#include "engine/core/output_file.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/machine.hpp"
#include "engine/os/path.hpp"
#include "engine/os/windows/win32.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/sync/pool.hpp"
#include "engine/time/real_clock.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// As a spreadsheet or a virus scanner has it: others may only read.
os::Handle open_as_another_program(const fs::path& path) {
  return os::Handle(::CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr,
                                  OPEN_EXISTING, 0, nullptr));
}

TEST(WriteAtomically, AFileThatAnotherProgramHasOpenStaysWholeAndTheErrorSaysSo) {
  const TempDir dir;
  const std::string path = dir.write("marks.csv", "old");
  const os::Handle other = open_as_another_program(path);

  EXPECT_THAT(message_of(ErrorCode::write_failed, [&] { write_atomically(path, "new"); }),
              HasSubstr(std::system_category().message(ERROR_SHARING_VIOLATION)));
  EXPECT_EQ(contents_of(path), "old");
  EXPECT_THAT(dir.names_ending(""), testing::ElementsAre("marks.csv"));
}

TEST(WriteAtomically, ItWaitsForAProgramThatOnlyGlancesAtTheFile) {
  const TempDir dir;
  const std::string path = dir.write("scene.json", "old");
  const std::jthread scanner([&dir, other = open_as_another_program(path)]() mutable {
    eventually([&] { return !dir.names_ending(".part").empty(); });
    ::Sleep(40);  // the length of its glance
    other.reset();
  });
  write_atomically(path, "new");
  EXPECT_EQ(contents_of(path), "new");
}

std::array<std::string, 2> texts_to_save() {
  return {std::string(4'000'000, 'a'), std::string(3'000'000, 'b')};
}

// The process that the next test kills.
TEST(WriteAtomically, DISABLED_SaveForEver) {
  const std::array texts = texts_to_save();
  for (std::size_t i = 1;; ++i) write_atomically("scene.json", texts.at(i % 2));
}

TEST(WriteAtomically, AKillDuringASaveLeavesTheOldFileOrTheNew) {
  const std::array texts = texts_to_save();
  for (int attempt = 0; attempt < 3; ++attempt) {
    const TempDir dir;
    const std::string path = dir.write("scene.json", texts[0]);
    std::wstring command = L"saver --gtest_also_run_disabled_tests --gtest_filter=*SaveForEver";
    STARTUPINFOW start{.cb = sizeof start};
    PROCESS_INFORMATION made{};
    ASSERT_TRUE(::CreateProcessW((os::program_folder() / "engine_tests.exe").c_str(),
                                 command.data(), nullptr, nullptr, FALSE, DETACHED_PROCESS, nullptr,
                                 dir.path().c_str(), &start, &made));
    const os::Handle saver(made.hProcess);
    const os::Handle its_thread(made.hThread);
    EXPECT_TRUE(eventually([&] { return !dir.names_ending(".part").empty(); }));
    ::TerminateProcess(saver.get(), 1);
    ::WaitForSingleObject(saver.get(), INFINITE);
    EXPECT_EQ(std::ranges::count(texts, contents_of(path)), 1);
  }
}

TEST(Paths, OneOnAServerStaysOnIt) {
  EXPECT_EQ(os::full_path(R"(\\server\share\a\..\b.json)", "C:\\work").string(),
            R"(\\server\share\b.json)");
  EXPECT_EQ(os::full_path("b.json", R"(\\server\share\a)").string(), R"(\\server\share\a\b.json)");
  EXPECT_EQ(os::full_path("D:\\b.json", "C:\\work").string(), "D:\\b.json");
}

TEST(Paths, OneThatCannotBeOpenedStaysAsItIs) {
  EXPECT_EQ(os::real_path(R"(\\.\nothing\a\b)").string(), R"(\\.\nothing\a\b)");
  EXPECT_EQ(scene_name_from("//./nothing/a.json", "C:\\work"), "//./nothing/a.json");
}

TEST(Paths, AColonInANameIsRefused) {
  const TempDir dir;
  EXPECT_THAT(message_of(ErrorCode::bad_path, [&] { OutputFile::replace(dir / "run 12:30.csv"); }),
              HasSubstr("12:30.csv"));
}

TEST(Paths, TheUsersFoldersAreWindowsOwn) {
  EXPECT_EQ(config_folder(), fs::path(std::getenv("APPDATA")) / "looplab");
  EXPECT_EQ(state_folder(), fs::path(std::getenv("LOCALAPPDATA")) / "looplab");
}

TEST(ShellWord, IsQuotedForWindows) {
  EXPECT_EQ(shell_word(R"(C:\my results\)"), R"("C:\my results\\")");
  EXPECT_EQ(shell_word(R"(a "b")"), R"("a ""b""")");
}

TEST(Pool, TheCallerAndEveryOtherThreadWorkAndOnlyTheOthersAreLowered) {
  constexpr int size = 4;
  constexpr int lowered = THREAD_PRIORITY_BELOW_NORMAL;
  std::atomic<int> arrived = 0;
  std::array<int, size> found{};
  Pool(size, os::lower_thread_priority).for_each(size, [&](std::size_t, int worker) {
    found.at(worker) = ::GetThreadPriority(::GetCurrentThread());
    ++arrived;
    eventually([&] { return arrived == size; });  // so that no thread takes a second index
  });
  EXPECT_THAT(found, testing::ElementsAre(THREAD_PRIORITY_NORMAL, lowered, lowered, lowered));
}

// The cost is spent by one method, and counted here by the system's.
TEST(RealClock, ShortCostsAddUpToTheirProcessorTimeEvenOnASharedCore) {
  RealClock clock;
  const auto work = [&clock, core = ::GetCurrentProcessorNumber()] {
    ASSERT_NE(::SetThreadAffinityMask(::GetCurrentThread(), DWORD_PTR{1} << core), 0);
    const Duration before = clock.thread_cpu_time();
    for (int i = 0; i < 200; ++i) clock.spend(2ms);
    EXPECT_NEAR(to_ms(clock.thread_cpu_time() - before), 400, 100);
  };
  const std::jthread first(work);
  const std::jthread second(work);
}

}  // namespace
}  // namespace looplab::test
