// The steps of one run of the monkey, printed and written to a file before each is taken. They are
// therefore complete however the run ends, even if CTest kills it.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace looplab::test {

class StepLog {
 public:
  StepLog();
  StepLog(const StepLog&) = delete;
  StepLog& operator=(const StepLog&) = delete;
  /// If the test is failing, keeps the file and prints the command that plays it.
  ~StepLog();

  void add(const std::string& step);
  int size() const { return size_; }
  const std::filesystem::path& path() const { return path_; }

 private:
  void print_command() const;

  std::filesystem::path path_;
  std::ofstream file_;
  int size_ = 0;
};

/// The steps in such a file, or in a test's output with anything else around them.
std::vector<std::string> steps_in(const std::string& text);

}  // namespace looplab::test
