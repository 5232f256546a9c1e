// What each thread does with the time that it has for one frame or one step, over the last moment.
// Main thread only.
#pragma once

#include "app/ui/code/call_shares.hpp"
#include "app/ui/kit/ui.hpp"

namespace looplab {

/// Means for one frame or one step.
struct ThreadBudget {
  double allowed_ms = 0;  ///< at the frame cap, or at the simulator's rate
  double logic_ms = 0;
  double physics_ms = 0;
  double drawing_ms = 0;  ///< with reading input, since that is when the panels are built
  double waiting_ms = 0;  ///< for other threads

  double busy_ms() const { return logic_ms + physics_ms + drawing_ms + waiting_ms; }
  double idle_ms() const { return std::max(allowed_ms - busy_ms(), 0.0); }
};

class Budget final : public Observer {
 public:
  void on_frame(const FrameSample& frame, const Settings& settings) override;
  void on_step(const StepSample& step) override { shares_.on_step(step); }
  void on_span(const Span& span) override;

  /// None until that thread has been measured.
  std::optional<ThreadBudget> of(Lane lane) const;
  /// What the multiplies take in one frame. None without any.
  std::optional<double> overload_ms() const { return overload_ms_; }

 private:
  CallShares shares_;
  Settings settings_;

  Duration overload_spent_{};
  int overload_count_ = 0;
  std::optional<double> overload_ms_;
};

/// A bar for each thread, which shows how much of its time is used, and on what.
/// `compact` leaves out the numbers of the parts.
void budget_bars(Ui& ui, Stack& stack, const Budget& budget, Stepping stepping, bool compact);

}  // namespace looplab
