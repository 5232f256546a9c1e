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
// With `events`, every press waits for the next step, which takes all that are waiting. So each is
// acted on exactly once. A key that is up again by then counts as held for that one step.
#pragma once

#include "engine/metrics/samples.hpp"
#include "engine/sim/command.hpp"

namespace looplab {

class Controls {
 public:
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
  /// How often those inputs went down.
  int presses_of(const InputSet& inputs) const;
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
  using Tally = std::array<int, input_names.size()>;

  void note(const ReadInput& reading);
  void look_at_notes();
  void queue(const ReadInput& reading);
  void take_queued();

  InputWay way_ = InputWay::events;
  InputSet triggers_;
  State latest_;  ///< after every change so far
  State seen_;    ///< by the steps
  Tally went_down_{};
  Progress counts_;

  // A step takes the whole queue, so it is enough to keep how often and how far each was pressed.
  Tally queued_{};
  State farthest_;

  // Of the polled presses that can still act.
  InputSet noted_;
  InputSet unseen_;
  InputSet doubled_;
};

}  // namespace looplab
