// Standard output, standard error, and Ctrl-C.
#pragma once

#include <functional>
#include <string_view>
#include <thread>

#include "engine/os/terminal.hpp"

namespace looplab {

using os::interrupted;

/// Throws `write_failed`.
void print(std::string_view text);
/// One line on standard error, and in the log file.
void print_problem(std::string_view message);

/// Runs `last_words` and ends the process, with no destructors, as those would wait for the step.
/// If it throws, that is reported as a failure.
[[noreturn]] void end_at_once(const std::function<void()>& last_words);

/// Nothing can stop a physics engine within a step, which can take minutes. A program that is asked
/// to end then ends without it.
/// If it still lives most of a second after a signal, it calls `end_at_once` on a thread of its
/// own.
class SignalDeadline {
 public:
  explicit SignalDeadline(std::function<void()> last_words);

 private:
  std::jthread thread_;
};

}  // namespace looplab
