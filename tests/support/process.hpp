// Runs other programs. No shell is involved. Not for Windows.
#pragma once

#include <sys/types.h>

#include <optional>

#include "tests/support/eventually.hpp"
#include "tests/support/files.hpp"

namespace looplab::test {

struct Outcome {
  int status = 0;  ///< 128 plus the signal, if one killed it
  std::string out;
  std::string err;
};

class Process {
 public:
  /// `environment` holds NAME=VALUE to set, or NAME to unset.
  explicit Process(std::vector<std::string> command,
                   const std::vector<std::string>& environment = {},
                   const std::filesystem::path& folder = ".");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Ends the process if it still runs.
  ~Process();

  void signal(int number) const;
  /// What it has printed so far.
  std::string out() const { return contents_of(files_ / "out"); }
  bool running() const;
  Outcome wait();

 private:
  TempDir files_;
  pid_t id_ = 0;
};

}  // namespace looplab::test
