// Files, where it takes a POSIX system to bring the case about.
#include <fcntl.h>
#include <gmock/gmock.h>

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <fstream>

#include <algorithm>
#include <array>
#include <csignal>

#include "engine/core/text_file.hpp"
#include "engine/core/user_files.hpp"
#include "engine/core/wording.hpp"
#include "engine/meter/frame_meter.hpp"
#include "engine/recording/recording_writer.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/files.hpp"
#include "tests/support/posix/full_disk.hpp"
#include "tests/support/recorded_run.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

TEST(WriteAtomically, AKillDuringASaveLeavesTheOldFileOrTheNew) {
  const std::array texts{std::string(4'000'000, 'a'), std::string(3'000'000, 'b')};
  for (int attempt = 0; attempt < 5; ++attempt) {
    const TempDir dir;
    const std::string path = dir.write("scene.json", texts[0]);
    const pid_t saver = ::fork();
    ASSERT_GE(saver, 0);
    if (saver == 0) {
      for (std::size_t i = 1;; ++i) write_atomically(path, texts.at(i % 2));
    }
    EXPECT_TRUE(eventually([&] { return !dir.names_ending(".part").empty(); }));
    ::kill(saver, SIGKILL);
    ::waitpid(saver, nullptr, 0);
    EXPECT_EQ(std::ranges::count(texts, contents_of(path)), 1);
  }
}

TEST(OutputFile, AWriteThatDoesNotFitIsTakenBack) {
  const TempDir dir;
  OutputFile file = OutputFile::replace(dir / "a");
  file.append("whole\n");

  const std::string message = message_of(ErrorCode::write_failed, [&] {
    const FullDisk full(10);
    file.append("too long\n");
  });

  EXPECT_THAT(message, HasSubstr(dir / "a"));
  file.append("next\n");
  EXPECT_EQ(contents_of(dir / "a"), "whole\nnext\n");
}

TEST(WriteAtomically, AFailureLeavesTheOldFileWholeAndALinkStaysALink) {
  const TempDir dir;
  const std::string file = dir.write("場面.json", "old");
  std::filesystem::create_symlink(file, dir / "link.json");

  const std::string message = message_of(ErrorCode::write_failed, [&] {
    const FullDisk full(8);
    write_atomically(file, "more than eight bytes");
  });
  EXPECT_THAT(message, HasSubstr("場面.json"));
  EXPECT_EQ(contents_of(file), "old");
  EXPECT_EQ(dir.names_ending("").size(), 2);

  write_atomically(dir / "link.json", "new");
  EXPECT_EQ(contents_of(file), "new");
}

TEST(Recording, TheHistoryOutlastsAFullDisk) {
  Runner runner(contact(), settings_with());
  RecordingWriter writer(runner.scene(), runner.settings(), {}, true);
  runner.record([&](const Recorded& event) { writer.add(event); });
  const auto steps_at = [&](Time time) {
    runner.advance_to(time);
    return recording_from(writer.contents().get()).steps.size();
  };
  const std::size_t while_full = [&] {
    const FullDisk full(100);
    return steps_at(1s);
  }();
  EXPECT_EQ(while_full, 60);
  EXPECT_EQ(steps_at(2s), 120);
}

TEST(Recording, ASaveThatDoesNotFitLeavesNoFile) {
  const TempDir dir;
  RecordingWriter writer(*contact(), settings_with(), {}, true);
  for (int step = 1; step <= 5000; ++step) writer.add(RecordedStep{step, Seconds(0.01), 1});
  const RecordingSoFar saved = writer.so_far().get();

  const FullDisk full(100'000);
  const auto save = [&] {
    OutputFile file = OutputFile::replace(dir / "part");
    saved.copy_to(file);
  };
  EXPECT_THROW(save(), Error);
  EXPECT_FALSE(std::filesystem::exists(dir / "part"));
}

TEST(Text, AnEndlessFileIsRefused) {
  EXPECT_THAT(message_of(ErrorCode::bad_file, [] { read_text_file("/dev/zero"); }),
              HasSubstr("limit of 32 MiB"));
}

TEST(ShellWord, IsQuotedForSh) {
  EXPECT_EQ(shell_word("a/b.json"), "a/b.json");
  EXPECT_EQ(shell_word("it's $5"), R"('it'\''s $5')");
}

TEST(FrameMeter, AFullDiskIsReportedAndTheFiguresAreKept) {
  const TempDir dir;
  FrameMeter meter(dir / "frames.csv");
  const FullDisk full(1000);
  for (int i = 0; i <= 1000; ++i) meter.frame();
  EXPECT_THAT(message_of(ErrorCode::write_failed, [&] { meter.finish(); }),
              testing::HasSubstr("frames.csv: File too large"));
  EXPECT_EQ(meter.report().frames, 1000);
}

TEST(FrameMeter, MarksAndReportsGoOnWhileNothingTakesItsRows) {
  const TempDir dir;
  ASSERT_EQ(::mkfifo((dir / "pipe").c_str(), 0600), 0);
  const int stuck_reader = ::open((dir / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  std::optional<FrameMeter> meter(std::in_place, dir / "pipe");
  meter->frame();
  for (int second = 1; second <= 100; ++second) {  // many times what a pipe holds
    for (int i = 0; i < 1000; ++i) meter->frame();
    ASSERT_EQ(meter->report().frames, 1000 * second);
  }
  std::ifstream pipe(dir / "pipe");
  const std::jthread closing([&] { meter.reset(); });
  EXPECT_EQ(std::count(std::istreambuf_iterator(pipe), {}, '\n'), 1 + 100'000);
  ::close(stuck_reader);
}

}  // namespace
}  // namespace looplab::test
