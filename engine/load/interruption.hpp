// Lets the user be heard while a frame is busy with artificial load, which can last a minute.
// Main thread only.
#pragma once

#include <functional>
#include <utility>

#include "engine/time/clock.hpp"

namespace looplab {

/// What the user has asked for, and the loop has not yet dealt with.
enum class UserWants { nothing, less_load, to_quit };

using AskUser = std::function<UserWants()>;

/// For a user who can only quit, as with Ctrl-C.
inline AskUser quit_when(std::function<bool()> quitting) {
  return [quitting = std::move(quitting)] {
    return quitting() ? UserWants::to_quit : UserWants::nothing;
  };
}

class Interruption {
 public:
  /// No frame that is shorter than this is ever cut short.
  static constexpr Duration period = std::chrono::milliseconds(100);

  Interruption(const Clock& clock, AskUser ask) : clock_(clock), ask_(std::move(ask)) {}

  void begin_frame() {
    cut_ = false;
    asked_at_ = clock_.now();
  }

  /// Whether to leave out the rest of this frame's load. It may be called often.
  bool cuts_load() {
    if (ask_ && clock_.now() - asked_at_ >= period) ask();
    return cut_;
  }

  /// The same, without asking again.
  bool has_cut_load() const { return cut_; }

  /// Leaves out the rest of this frame's load, unasked.
  void cut_load() { cut_ = true; }

  /// For long work that is real, and so takes no time on the virtual clock.
  bool quits() { return ask_ && ask() == UserWants::to_quit; }

 private:
  UserWants ask() {
    const UserWants wanted = ask_();
    cut_ = cut_ || wanted != UserWants::nothing;
    asked_at_ = clock_.now();
    return wanted;
  }

  const Clock& clock_;
  AskUser ask_;
  bool cut_ = false;
  Time asked_at_{};
};

}  // namespace looplab
