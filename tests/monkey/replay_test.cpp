// Plays the monkey's steps again: those in the file that LOOPLAB_MONKEY_REPLAY names, or a sample.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>

#include "tests/monkey/player.hpp"

namespace looplab::test {
namespace {

/// As a CI log might hold them. Each `await` fails unless the steps before it were taken.
constexpr const char* sample_log =
    "12:00:01 seed 1\r\n"
    "12:00:01 monkey> start foam --objects 20\r\n"
    "12:00:02 monkey> drop tests/samples/capture-mangohud.csv\r\n"
    "12:00:02 monkey> await captures = 1\r\n"
    "12:00:03 monkey> send key ctrl+q\r\n"
    "12:00:04 monkey> restart\r\n"
    "12:00:05 monkey> await objects = 20\r\n";

TEST(Replay, PlaysAFile) {
  const char* file = std::getenv("LOOPLAB_MONKEY_REPLAY");
  const std::vector<std::string> steps = steps_in(file != nullptr ? contents_of(file) : sample_log);
  ASSERT_FALSE(steps.empty()) << "the file is missing, or has no steps";
  const int differences = replay(steps);
  fmt::print("{} steps, of which {} differed from the recorded run\n", steps.size(), differences);
}

TEST(Replay, AFailureLeavesItsStepsInAFileAndInTheOutput) {
  std::filesystem::path file;
  const auto crash = [&] {
    Player player;
    file = player.log().path();
    player.play("start foam --objects 20");
    player.desktop().process().signal(SIGKILL);
    player.play("await captures = 1");
  };
  testing::internal::CaptureStdout();
  EXPECT_THAT(crash, testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("status 137")));
  const std::string output = testing::internal::GetCapturedStdout();

  const auto steps = testing::ElementsAre("start foam --objects 20", "await captures = 1");
  EXPECT_THAT(steps_in(contents_of(file)), steps);
  EXPECT_THAT(steps_in(output), steps);
  EXPECT_THAT(output, testing::HasSubstr("LOOPLAB_MONKEY_REPLAY=" + file.string()));
  std::filesystem::remove(file);
}

}  // namespace
}  // namespace looplab::test
