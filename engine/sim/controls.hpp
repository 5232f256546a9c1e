// The player's input as each step sees it, and a count of the presses that went wrong on the way.
// Owned by the thread that steps.
//
// Frames read the keys and steps act on them, and the two need not take turns:
//
//   frames   | read        | read        | read               | read
//   steps      step   step                 step  step  step     step
//
// `polled` is what most engines offer first. Each frame notes which keys are down, and which of
// them were not in the frame before. A step looks at those notes. A tap between two readings is
// never noted, a frame with no step wastes its notes, and a frame with two steps uses them twice.
//
// `events` queues every change instead. A step takes them in order, and leaves a release for the
// next step if it has just taken the press. So each press is seen exactly once.
#pragma once

#include <vector>

#include "engine/metrics/samples.hpp"
#include "engine/sim/command.hpp"

namespace looplab {

class Controls {
 public:
  /// Beyond this many waiting changes, the oldest no longer waits for a step.
  static constexpr std::size_t longest_queue = 256;

  void set_way(InputWay way);
  /// See BoundInputs.
  void set_triggers(const InputSet& triggers) { triggers_ = triggers; }
  /// Keeps what is held and forgets how it came to be, so that a new world does not depend on
  /// how many steps the last one took.
  void settle();

  void read(const ReadInput& reading);
  void begin_step();

  // For the step that has begun.
  const InputSet& held() const { return seen_.held; }
  const InputSet& went_down() const { return went_down_; }
  /// From 1 for fully forward to -1 for fully back.
  float drive(const Binding& binding) const;

  /// Only its counts of presses.
  const Progress& counts() const { return counts_; }

 private:
  struct State {
    /// True if that was a press.
    bool apply(InputChange change);

    std::array<std::uint8_t, input_names.size()> percent{};
    InputSet held;
  };

  void note(const ReadInput& reading);
  void queue(const ReadInput& reading);
  void look_at_notes();
  void take_from_queue();

  InputWay way_ = InputWay::events;
  InputSet triggers_;
  State latest_;  ///< after every change so far
  State seen_;    ///< by the steps
  InputSet went_down_;
  std::vector<InputChange> queue_;
  // Of the polled presses that can still act.
  InputSet unseen_;
  InputSet doubled_;
  Progress counts_;
};

}  // namespace looplab
