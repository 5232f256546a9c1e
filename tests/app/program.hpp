// Runs the real executable in a folder and a home of its own, with no display.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "tests/support/process.hpp"

namespace looplab::test {

struct Program {
  /// `words` is split at spaces.
  std::unique_ptr<Process> start(const std::string& words,
                                 std::vector<std::string> environment = {}) const {
    std::vector<std::string> command = wrapper;
    command.insert(command.end(), program.begin(), program.end());
    std::istringstream split(words);
    for (std::string word; split >> word;) command.push_back(word);
    environment.insert(
        environment.begin(),
        {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_STATE_HOME", "XDG_CONFIG_HOME",
         "LC_ALL", "LC_MESSAGES", "LANG", "HOME=" + home.path().string()});
    return std::make_unique<Process>(command, environment, folder.path());
  }

  Outcome operator()(const std::string& words) const { return start(words)->wait(); }

  std::vector<std::string> wrapper;  ///< a command that runs it, such as `taskset`
  TempDir home;
  TempDir folder;
  std::vector<std::string> program{LOOPLAB_PROGRAM};
};

inline void expect_failure(const Outcome& outcome, int status, const std::string& cause) {
  EXPECT_EQ(outcome.status, status) << outcome.err;
  EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
}

}  // namespace looplab::test
