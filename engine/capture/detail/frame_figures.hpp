// What a capture's frames add up to, by the same code that measures a run.
#pragma once

#include "engine/capture/detail/chain.hpp"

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
  /// It also fills in the frame's processor time, and gives `chain` its details and its showing.
  void add(const RowNames& names, const RowValues& values, CapturedFrame& frame, Chain& chain);
  /// A frame of the warm-up, or outside the chosen part.
  void leave_out(const RowValues& values);
  void add_to(Capture& capture) const;

 private:
  void add_to_sums(const RowValues& values, Duration interval);

  PerTiming<Distribution> distributions_;
  PerField<double> sums_;
  bool has_cpu_ = false;  ///< a browser's file has none
  RateOverFrames steps_;
  RateOverFrames simulated_ms_;
  std::optional<JudderGauge> judder_;
  Tally moved_;  ///< all that the gauge has added up
  std::string last_basis_;
  std::size_t basis_ = 0;            ///< the furthest from measured of any row
  std::optional<std::string> loop_;  ///< empty if the rows differ
  double last_shown_s_ = 0;
};

}  // namespace looplab::detail
