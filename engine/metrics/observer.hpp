// How measurements reach plots and files. Every call is made on the main thread, once a frame is
// presented, and must be quick.
#pragma once

#include "engine/metrics/summary.hpp"
#include "engine/settings/settings.hpp"
#include "engine/tick/tick_spec.hpp"
#include "engine/time/probe.hpp"

namespace looplab {

inline constexpr Duration row_period = std::chrono::milliseconds(250);

/// One quarter second of a run.
struct Row {
  Time time{};  ///< its end
  Settings settings;
  bool paused = false;
  double main_fps = 0;
  double sim_fps = 0;
  double realtime_factor = 0;
  Duration main_cpu{};
  Duration sim_cpu{};
  PerTiming<Tally> timings{};
  Progress progress;
  Census census;
  SandboxFigures since_change;          ///< since a setting last changed
  Accuracy accuracy;                    ///< of its own steps
  std::optional<double> energy_change;  ///< at its end; see StepSample
  /// It has no frame, as the window was held. `main_fps` is then only the last that was measured.
  bool held = false;

  /// If so, the same goes for `sim_fps` and `realtime_factor`.
  bool world_was_held() const { return held && !settings.has_simulator(); }
};

inline std::string_view name_of(const Span& span) {
  if (span.stage == Stage::foam) return foam_phase_names.at(span.part);
  return span.stage == Stage::ticks ? phase_name(span.part)
                                    : stage_names.at(static_cast<std::size_t>(span.stage));
}

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void on_row(const Row& /*row*/) {}
  virtual void on_frame(const FrameSample& /*frame*/, const Settings& /*settings*/) {}
  virtual void on_step(const StepSample& /*step*/) {}
  virtual void on_escape(const Escape& /*escape*/) {}
  virtual void on_span(const Span& /*span*/) {}
  virtual void on_edit(const EditSample& /*edit*/) {}
};

}  // namespace looplab
