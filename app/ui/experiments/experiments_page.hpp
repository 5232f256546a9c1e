// Choose a built-in experiment or make one, run it, and watch its curves as the points arrive.
#pragma once

#include <deque>

#include "app/ui/experiments/experiment_edits.hpp"
#include "app/ui/experiments/experiment_files.hpp"
#include "app/ui/experiments/sweep_job.hpp"
#include "app/ui/kit/page.hpp"

namespace looplab {

class ExperimentsPage final : public Page {
 public:
  /// Each sweep gets a new folder within `folder`.
  ExperimentsPage(std::filesystem::path folder, Dialogs& dialogs, Background& background,
                  ExperimentFiles& files, std::function<PresentScene()> present);

  /// Sets up the `loops` experiment as the user's own, with that load.
  void start_with_load(const CapturedLoad& load);

  /// For a hidden tab, which a browser slows down. The run that was being timed is made again when
  /// the page is next shown.
  void pause();

  Pace pace() const override { return jobs_[chosen_].running() ? Pace::sparing : Pace::smooth; }
  Text source_of_plots() const override;
  bool still() const override {
    return !jobs_[chosen_].running() && !jobs_[chosen_].forecasting() && !files_.is_reading();
  }
  void turn_away() override;
  bool take_shortcut(Action action) override;
  void show(Ui& ui, const Layout& usual, std::vector<Action>& actions) override;

 private:
  bool has_own() const { return jobs_.back().name.empty(); }
  bool is_editing() const {
    return jobs_[chosen_].name.empty() && !jobs_[chosen_].running() && !files_.is_reading();
  }
  void make_own(Experiment experiment);
  /// In place of the user's own, once that is safe.
  void begin_own(const Experiment& experiment, const Document::Then& then = {});
  void start_new();
  void save();
  void choose(std::size_t job);
  void show_reading(Ui& ui, Rect rect);
  void show_file_buttons(Ui& ui, Rect row);
  void show_list(Ui& ui, Stack& stack);
  void show_controls(Ui& ui, Rect rect);
  void show_charts(Ui& ui, Rect rect);

  std::filesystem::path folder_;
  Dialogs& dialogs_;
  Background& background_;
  ExperimentFiles& files_;
  std::function<PresentScene()> present_;
  std::deque<SweepJob> jobs_;  ///< the built-in ones, and then any of the user's own
  std::size_t chosen_ = 0;
  std::size_t chart_ = 0;
  bool paused_ = false;
};

}  // namespace looplab
