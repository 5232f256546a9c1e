// The further figures that `--frames-csv` and a FrameMeter write. They are summed as the rows come,
// since such a file has only one series of frames.
#pragma once

#include "engine/capture/capture.hpp"
#include "engine/capture/detail/fields.hpp"

namespace looplab::detail {

class OwnFigures {
 public:
  /// It also fills in the frame's processor time, and the parts of that.
  void add(std::string_view its_basis, const RowValues& values, CapturedFrame& frame);
  /// A frame of the warm-up.
  void leave_out(const RowValues& values);
  void add_to(Capture& capture) const;

 private:
  PerTiming<Distribution> distributions_;
  PerField<double> sums_;
  bool has_steps_ = false;
  bool has_simulated_ = false;
  std::optional<JudderGauge> judder_;
  std::string last_basis_;
  std::size_t basis_ = 0;  ///< the furthest from measured of any row
  double shown_frames_ = 0;
  double shown_from_s_ = 0;
  double last_shown_s_ = 0;
};

}  // namespace looplab::detail
