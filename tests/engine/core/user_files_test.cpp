#include "engine/core/user_files.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include <algorithm>
#include <array>
#include "tests/support/process.hpp"

namespace looplab::test {
namespace {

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

}  // namespace
}  // namespace looplab::test
