// The built-in experiments: choose one, run it, and watch its curves as the points arrive.
#pragma once

#include <deque>

#include "app/ui/experiments/sweep_job.hpp"
#include "app/ui/kit/page.hpp"

namespace looplab {

class ExperimentsPage final : public Page {
 public:
  /// Each sweep gets a new folder within `folder`.
  explicit ExperimentsPage(std::filesystem::path folder);

  Pace pace() const override { return jobs_[chosen_].running() ? Pace::sparing : Pace::smooth; }
  Text source_of_plots() const override;
  bool still() const override { return !jobs_[chosen_].running(); }
  void show(Ui& ui, const Layout& layout, std::vector<Action>& actions) override;

 private:
  void show_controls(Ui& ui, Rect rect);
  void show_charts(Ui& ui, Rect rect);

  std::filesystem::path folder_;
  std::deque<SweepJob> jobs_;
  std::size_t chosen_ = 0;
  std::size_t chart_ = 0;
};

}  // namespace looplab
