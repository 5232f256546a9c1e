// Takes steps at the real window, and fails if it crashes, hangs or leaks. The monkey acts only
// through steps, which are lines of text, so whatever it did can be played again:
//
//   start ARGUMENTS        opens the window, on a new screen and with a new home
//   send WORDS [@CONTROL]  gives the words to xdotool, and waits for the frame with the result
//   drop FILE              drops a file of the source tree on the window
//   await STATE = VALUE    waits until the window reports that
//   find CONTROL           waits until the window shows it
//   frames COUNT           waits for that many frames
//   restart                waits until the window has quit, and opens another
//   end                    ends the window as a logout would
#pragma once

#include <optional>

#include "tests/gui/desktop.hpp"
#include "tests/monkey/step_log.hpp"

namespace looplab::test {

class Player {
 public:
  /// The first step must be `start`. Throws, with what the window printed, if the step fails.
  void play(const std::string& step);

  /// False once a step has seen it quit.
  bool window_open() const { return open_; }
  /// For reading only: an action that bypasses `play` would be missing from a replay.
  const Desktop& desktop() const { return desktop_.value(); }
  /// Empty if the window does not show it now.
  std::optional<Rect> place(const std::string& control) const;
  const StepLog& log() const { return log_; }

 private:
  void perform(const std::string& step);
  void start(const std::string& arguments);
  void await_frames(int count) const;
  void await_exit();
  void notice_exit();
  bool await(const std::function<bool()>& happened) const;
  bool running() const { return open_ && desktop().process().running(); }

  StepLog log_;
  std::optional<Desktop> desktop_;
  std::string arguments_;
  bool open_ = false;
};

/// Plays recorded steps, which may be those of several runs. A run that was cut short is ended, so
/// that its leaks are reported. Returns how many steps found the window otherwise than recorded.
int replay(const std::vector<std::string>& steps);

}  // namespace looplab::test
