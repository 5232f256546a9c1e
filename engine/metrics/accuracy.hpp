// The solver's errors over some steps. docs/accuracy.md defines each figure.
#pragma once

#include <algorithm>

#include "engine/metrics/samples.hpp"

namespace looplab {

class Accuracy {
 public:
  void add(const StepSample& step) {
    if (step.error.stretch != stretch_) start_j_ = step.error.before_j;
    stretch_ = step.error.stretch;
    end_j_ = step.motion.total_j();
    joint_error_m_ = std::max(joint_error_m_, step.error.joint_error_m);
    overlap_m_ = std::max(overlap_m_, step.error.overlap_m);
  }

  /// Over the steps of the last stretch. None if the energy before them was 0.
  std::optional<double> energy_change() const { return relative_change(start_j_, end_j_); }
  // The largest of each.
  double joint_error_m() const { return joint_error_m_; }
  double overlap_m() const { return overlap_m_; }

 private:
  std::uint32_t stretch_ = 0;
  double start_j_ = 0;
  double end_j_ = 0;
  float joint_error_m_ = 0;
  float overlap_m_ = 0;
};

}  // namespace looplab
