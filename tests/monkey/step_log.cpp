#include "tests/monkey/step_log.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <iostream>
#include <sstream>

namespace looplab::test {
namespace {

constexpr std::string_view step_mark = "monkey> ";

}  // namespace

StepLog::StepLog()
    : path_(fmt::format("{}/{}-{}.steps", LOOPLAB_BUILD_DIR,
                        testing::UnitTest::GetInstance()->current_test_info()->name(), ::getpid())),
      file_(path_) {
  print_command();  // a test that is killed cannot print it later
}

StepLog::~StepLog() {
  if (std::uncaught_exceptions() > 0 || testing::Test::HasFailure()) {
    print_command();
  } else {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }
}

void StepLog::add(const std::string& step) {
  ++size_;
  file_ << step_mark << step << '\n' << std::flush;
  std::cout << step_mark << step << '\n' << std::flush;
}

void StepLog::print_command() const {
  std::cout << "To repeat a failure, run this. A copy of this output can replace the .steps file.\n"
            << "  LOOPLAB_MONKEY_REPLAY=" << path_.string()
            << " " LOOPLAB_BUILD_DIR "/tests/monkey_tests --gtest_filter=Replay.PlaysAFile\n"
            << std::flush;
}

std::vector<std::string> steps_in(const std::string& text) {
  std::vector<std::string> steps;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (const std::size_t mark = line.find(step_mark); mark != std::string::npos)
      steps.push_back(line.substr(mark + step_mark.size()));
  }
  return steps;
}

}  // namespace looplab::test
