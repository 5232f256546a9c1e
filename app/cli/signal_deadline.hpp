// Nothing can stop a physics engine within a step, which can take minutes. A program that is asked
// to end then ends without it.
#pragma once

#include <functional>
#include <thread>

namespace looplab {

/// Runs `last_words` and ends the process, with no destructors, as those would wait for the step.
/// If it throws, that is reported as a failure.
[[noreturn]] void end_at_once(const std::function<void()>& last_words);

/// If it still lives most of a second after a signal, it calls `end_at_once` on a thread of its
/// own.
class SignalDeadline {
 public:
  explicit SignalDeadline(std::function<void()> last_words);

 private:
  std::jthread thread_;
};

}  // namespace looplab
