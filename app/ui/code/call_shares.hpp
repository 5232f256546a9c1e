// What share of each thread's time goes to each of the loop's calls, over the last moment.
// While the world is paused the figures stay as they were. Main thread only.
#pragma once

#include <optional>

#include "engine/metrics/observer.hpp"

namespace looplab {

class CallShares final : public Observer {
 public:
  /// Figures are renewed after this long, or after each frame or step if those are longer.
  static constexpr Duration period = std::chrono::milliseconds(400);

  /// One thread, over a whole number of its frames or steps.
  struct Totals {
    CallTimes times;
    int count = 0;
    int steps = 0;  ///< that it took within those frames

    double share(LoopCall call) const { return Seconds(times[call]) / times.elapsed; }
    double mean_ms(LoopCall call) const { return to_ms(times[call]) / count; }
    double steps_a_frame() const { return static_cast<double>(steps) / count; }
    double mean_interval_ms() const { return to_ms(times.elapsed) / count; }
  };

  void on_frame(const FrameSample& frame, const Settings& settings) override;
  void on_step(const StepSample& step) override;

  /// The thread that makes that call.
  Lane lane_of(LoopCall call) const;
  /// Whether that thread's totals are for each frame, and not for each step.
  bool counts_frames(Lane lane) const { return lane == Lane::main || settings_.has_game_thread(); }
  /// Whether the last frame was the end of one of the main thread's periods.
  bool period_has_ended() const { return main_.growing.count == 0; }
  /// None until the running code has been measured.
  const std::optional<Totals>& of(Lane lane) const {
    return lane == Lane::main ? main_.shown : simulator_.shown;
  }

 private:
  struct Thread {
    void add(const CallTimes& times);
    /// Counts one frame or step.
    void end_turn();

    Totals growing;
    std::optional<Totals> shown;
  };

  Settings settings_;
  Thread main_;
  Thread simulator_;
};

}  // namespace looplab
