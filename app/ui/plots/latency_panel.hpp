// The way to the screen: where the latency goes, how the steps lie against the frames, and what
// became of the frames. Main thread only.
#pragma once

#include <vector>

#include "app/ui/kit/plot.hpp"
#include "app/ui/kit/ui.hpp"
#include "app/ui/world/view.hpp"
#include "engine/meter/statistics.hpp"

namespace looplab {

/// The mean press latency as one stacked bar, with a reading for each of its six parts.
/// Fills the inside of a card. The whole width stands for at least `scale_ms`.
void latency_bar(Ui& ui, Rect rect, const Figures& figures, double scale_ms = 0);

class LatencyPanel final : public Observer {
 public:
  LatencyPanel();

  void on_frame(const FrameSample& frame, const Settings& settings) override;
  void on_step(const StepSample& step) override { drift_ = step.progress.drift; }
  /// For another scene.
  void clear();

  void show(Ui& ui, Rect strip, Rect rect, const View& view) const;

 private:
  void show_phase(Ui& ui, Rect rect, const View& view) const;
  void show_counts(Ui& ui, Rect rect, const Figures& figures) const;

  std::vector<Point> phases_;  ///< in ms, by seconds of the run
  Settings settings_;
  Duration drift_{};
  // Since a setting last changed.
  Duration drift_before_{};
  Duration running_{};
};

}  // namespace looplab
