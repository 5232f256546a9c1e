#include "engine/lesson/lesson_player.hpp"

#include <cmath>

#include "engine/run/runner.hpp"
#include "engine/scene/bindings.hpp"

namespace looplab {
namespace {

using namespace std::chrono_literals;

/// Left out after a start or a change, as it belongs to neither side of it.
constexpr Duration settling = 500ms;

bool is_total(const Metric& metric) {
  if (metric.is_change() || metric.key == "drift_ms") return true;
  if (metric.key == "bodies" || metric.key == "objects" || metric.key == "collided" ||
      metric.key == "score")
    return false;
  return metric.whole || metric.key.ends_with("_s");
}

}  // namespace

void LessonPlayer::open(const Lesson* lesson) {
  lesson_ = lesson;
  if (lesson != nullptr) go_to(0);
}

void LessonPlayer::go_to(std::size_t index) {
  index_ = index;
  phase_ = Phase::predict;
  start_owed_ = true;
  prediction_.reset();
  elapsed_ = {};
  settled_at_ = settling;
  changed_at_s_.reset();
  touched_ = false;
  before_.reset();
  totals_.assign(step().expected.size(), 0);
  readings_.clear();
}

void LessonPlayer::predict(std::size_t choice) {
  if (choice >= step().choices.size() || phase_ > Phase::change) return;
  prediction_ = choice;
  phase_ = Phase::change;
}

bool LessonPlayer::forward(Settings& settings) {
  if (phase_ == Phase::predict) {
    if (!lesson_->handout) phase_ = Phase::change;
  } else if (phase_ == Phase::change) {
    step().change.setting->set(settings, step().change.value);
  } else if (phase_ == Phase::explain) {
    if (index_ + 1 == lesson_->steps.size()) return false;
    go_to(index_ + 1);
  }
  return true;
}

bool LessonPlayer::back() {
  if (phase_ == Phase::predict && index_ == 0) return false;
  go_to(phase_ == Phase::predict ? index_ - 1 : index_);
  return true;
}

std::optional<double> LessonPlayer::before_change(const Metric& metric) const {
  if (phase_ < Phase::measure || !before_ || is_total(metric)) return std::nullopt;
  return before_->value(metric);
}

void LessonPlayer::follow_control(const Settings& settings) {
  const bool moved = step().change.setting->get(settings) == step().change.value;
  if (phase_ == Phase::measure && !moved) phase_ = Phase::change;
  if (phase_ != Phase::change || !moved) return;
  phase_ = Phase::measure;
  changed_at_s_ = to_seconds(elapsed_);
  settled_at_ = elapsed_ + settling;
  totals_.assign(totals_.size(), 0);
}

void LessonPlayer::on_frame(const FrameSample& frame, const Settings& settings) {
  if (lesson_ == nullptr || start_owed_) return;
  follow_control(settings);
  if (!frame.snapshot_age) return;  // paused
  if (std::exchange(elapsed_, elapsed_ + frame.interval) < settled_at_) {
    measured_.clear();
    recent_.clear();
    return;
  }
  const Setting& control = *step().change.setting;
  if (control.get(settings) != control.get(step().settings)) touched_ = true;
  measured_.add(frame);
  recent_.add(frame);
  const bool done = phase_ == Phase::measure && measured_.length() >= step().measure;
  if (recent_.length() >= 500ms) take_reading();
  if (done) explain();
}

void LessonPlayer::on_step(const StepSample& step) {
  if (lesson_ == nullptr) return;
  measured_.add(step);
  recent_.add(step);
}

void LessonPlayer::on_edit(const EditSample& edit) {
  measured_.add(edit);
  recent_.add(edit);
}

void LessonPlayer::take_reading() {
  constexpr std::size_t most_readings = 120;
  const RunResult now = recent_.result();
  recent_.clear();
  if (!touched_) before_ = measured_.result();
  for (std::size_t i = 0; i < totals_.size(); ++i) {
    const Metric& metric = *step().expected[i].metric;
    const double value = std::isnan(now.value(metric)) ? 0 : now.value(metric);
    if (metric.is_change()) {
      totals_[i] = (1 + totals_[i]) * (1 + value) - 1;
    } else {
      totals_[i] = value + (is_total(metric) ? totals_[i] : 0);
    }
  }
  readings_.push_back({to_seconds(elapsed_), totals_});
  if (readings_.size() > most_readings) readings_.pop_front();
}

void LessonPlayer::explain() {
  result_ = measured_.result();
  phase_ = Phase::explain;
}

RunResult model_step(const Lesson& lesson, std::size_t index) {
  const Lesson only{.steps = {lesson.steps.at(index)}};
  Settings settings = only.steps[0].settings;
  settings.clock = ClockKind::modelled;
  constexpr double students_taps = 2;  // a second
  if (settings.taps == 0 && can_be_played(*only.steps[0].scene)) settings.taps = students_taps;
  LessonPlayer player;
  player.open(&only);
  player.take_start();
  Runner runner(only.steps[0].scene, settings);
  runner.meter().add_observer(player);
  runner.advance_to(1s);
  player.predict(0);
  player.forward(settings);
  runner.configure(settings);
  while (player.phase() != LessonPlayer::Phase::explain) runner.frame();
  return player.result();
}

}  // namespace looplab
