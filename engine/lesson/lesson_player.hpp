// Where a class is in a lesson, and what it has measured. It watches a run but never touches one:
// its owner starts each step's scene and passes the settings on. Main thread only.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "engine/lesson/lesson.hpp"
#include "engine/lesson/running_summary.hpp"
#include "engine/lesson/step_record.hpp"

namespace looplab {

class LessonPlayer final : public Observer {
 public:
  enum class Phase { predict, change, measure, explain };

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
  double progress() const {
    return std::min(to_seconds(measured_.length()) / to_seconds(step().measure), 1.0);
  }
  /// The step has been measured on the real clock. It stays in `measure` until `conclude_with`.
  bool awaits_model() const { return awaits_model_; }
  /// Takes `model_of` the step, whose figures replace the measured ones unless those `kept_up`.
  void conclude_with(std::optional<StepRecord> model);
  /// Whether they did replace them.
  bool fell_behind() const { return model_.has_value(); }

  /// Of the run that it watches. Its readings go on while explaining.
  const StepRecord& live() const { return live_; }
  /// While explaining: what the class is told, and what goes on a sheet.
  const StepRecord& outcome() const { return model_ ? *model_ : live_; }
  const RunResult& result() const { return outcome().result; }

  void on_frame(const FrameSample& frame, const Settings& settings) override;
  void on_step(const StepSample& step) override;
  void on_edit(const EditSample& edit) override;

 private:
  void go_to(std::size_t index);
  void follow_control(const Settings& settings);
  void take_reading();
  void end_measuring(const Settings& settings);

  const Lesson* lesson_ = nullptr;
  std::size_t index_ = 0;
  Phase phase_ = Phase::predict;
  bool start_owed_ = false;
  std::optional<std::size_t> prediction_;
  Duration elapsed_{};  ///< since the step started
  Duration settled_at_{};
  bool touched_ = false;  ///< the control has left its starting value
  bool awaits_model_ = false;
  RunningSummary measured_;
  RunningSummary recent_;
  std::vector<double> totals_;
  StepRecord live_;
  std::optional<StepRecord> model_;
};

/// Plays one step on the virtual clock, as a class would. If the scene can be played, the
/// automatic player stands in for the student. Empty if it was cancelled. Any thread.
std::optional<StepRecord> model_of(const LessonStep& step, const std::function<bool()>& cancelled);
/// Only its result.
RunResult model_step(const Lesson& lesson, std::size_t index);

}  // namespace looplab
