// Where a class is in a lesson, and what it has measured. It watches a run but never touches one:
// its owner starts each step's scene and passes the settings on. Main thread only.
#pragma once

#include <deque>
#include <optional>
#include <utility>

#include "engine/lesson/lesson.hpp"
#include "engine/lesson/running_summary.hpp"

namespace looplab {

class LessonPlayer final : public Observer {
 public:
  enum class Phase { predict, change, measure, explain };

  /// The step's readouts over half a second. Counts are totals since the start or the change.
  struct Reading {
    double time_s = 0;
    std::vector<double> values;
  };

  /// Null closes it. The lesson must outlive its being open.
  void open(const Lesson* lesson);
  const Lesson* lesson() const { return lesson_; }
  const LessonStep& step() const { return lesson_->steps.at(index_); }
  std::size_t index() const { return index_; }
  Phase phase() const { return phase_; }

  /// True once for each start of a step.
  bool take_start() { return std::exchange(start_owed_, false); }
  void restart_step() { go_to(index_); }
  void predict(std::size_t choice);
  /// Where the control is to be moved, this moves it. False at the end of the lesson.
  /// In a handout it does not skip the prediction.
  bool forward(Settings& settings);
  /// To the start of this step, or from there to the step before. False at the start of the lesson.
  bool back();

  std::optional<std::size_t> prediction() const { return prediction_; }
  /// From 0 to 1, while measuring.
  double progress() const { return to_seconds(measured_.length()) / to_seconds(step().measure); }
  /// While explaining.
  const RunResult& result() const { return result_; }
  const std::deque<Reading>& readings() const { return readings_; }
  std::optional<double> changed_at_s() const { return changed_at_s_; }
  /// Once the change is made: the metric over the time before the control was first touched.
  /// Nothing if that was too short, or for a total, which grows with the time that it is given.
  std::optional<double> before_change(const Metric& metric) const;

  void on_frame(const FrameSample& frame, const Settings& settings) override;
  void on_step(const StepSample& step) override;
  void on_edit(const EditSample& edit) override;

 private:
  void go_to(std::size_t index);
  void follow_control(const Settings& settings);
  void take_reading();
  void explain();

  const Lesson* lesson_ = nullptr;
  std::size_t index_ = 0;
  Phase phase_ = Phase::predict;
  bool start_owed_ = false;
  std::optional<std::size_t> prediction_;
  Duration elapsed_{};  ///< since the step started
  Duration settled_at_{};
  std::optional<double> changed_at_s_;
  bool touched_ = false;  ///< the control has left its starting value
  std::optional<RunResult> before_;
  RunningSummary measured_;
  RunningSummary recent_;
  std::vector<double> totals_;
  std::deque<Reading> readings_;
  RunResult result_;
};

/// Plays one step on the virtual clock, as a class would. If the scene can be played, the
/// automatic player stands in for the student.
RunResult model_step(const Lesson& lesson, std::size_t index);

}  // namespace looplab
