// What a capture's frames add up to, by the same code that measures a run.
#pragma once

#include "engine/capture/capture.hpp"
#include "engine/capture/detail/fields.hpp"

namespace looplab::detail {

/// Fills in the figures that follow from `frames`, and clears the times that were never measured.
void add_frame_figures(Capture& capture);

/// Whether a time can be added without overflow. Only a damaged file comes near that.
inline bool has_room(const Tally& sum) {
  return std::chrono::abs(sum.total) < from_seconds(100 * CaptureLimits::longest_capture_s);
}

/// A float has seven digits, so this gives back the four decimals that tools write.
Duration duration_of(float ms);

/// The further figures that `--frames-csv` and a FrameMeter write. They are summed as the rows
/// come, since such a file has only one series of frames.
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
  bool has_cpu_ = false;  ///< a browser's file has none
  RateOverFrames steps_;
  RateOverFrames simulated_ms_;
  std::optional<JudderGauge> judder_;
  std::string last_basis_;
  std::size_t basis_ = 0;  ///< the furthest from measured of any row
  double shown_frames_ = 0;
  double shown_from_s_ = 0;
  double last_shown_s_ = 0;
};

}  // namespace looplab::detail
