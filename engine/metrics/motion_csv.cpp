// make_motion_csv
#include "engine/metrics/csv_formats.hpp"
#include "engine/metrics/csv_line.hpp"

namespace looplab {
namespace {

struct MotionCsv final : FileFormat {
  MotionCsv() { describe({text, CsvLine::Part::header}, {}); }
  void on_step(const StepSample& step) override { describe({text, CsvLine::Part::values}, step); }

  static void describe(CsvLine line, const StepSample& step) {
    const Motion& motion = step.motion;
    line.count("step_number", step.progress.steps);
    line.number("simulated_s", to_seconds(step.progress.simulated), 6);
    line.number("kinetic_j", motion.kinetic_j, 6);
    line.number("potential_j", motion.potential_j, 6);
    line.number("spring_j", motion.spring_j, 6);
    line.number("total_j", motion.total_j(), 6);
    const auto if_watched = [&](double value) {
      return motion.body != 0 ? std::optional(value) : std::nullopt;
    };
    line.number("body", if_watched(motion.body), 0);
    line.number("x_m", if_watched(motion.position.x), 5);
    line.number("y_m", if_watched(motion.position.y), 5);
    line.number("speed_m_s", if_watched(motion.speed_m_s), 5);
    line.number("energy_change", step.energy_change(), 6);
    line.number("joint_error_m", step.error.joint_error_m, 6);
    line.number("overlap_m", step.error.overlap_m, 6);
    line.engine(step.engine);
    line.end();
  }
};

}  // namespace

std::unique_ptr<FileFormat> make_motion_csv() { return std::make_unique<MotionCsv>(); }

}  // namespace looplab
