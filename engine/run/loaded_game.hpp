// Wraps the sandbox in the artificial load that the settings ask for: extra work in `update`,
// `draw` and `step`, and the extra time that an emulated phone would take.
#pragma once

#include "engine/loop/game_wrapper.hpp"
#include "engine/run/frame_costs.hpp"
#include "engine/run/job_loads.hpp"
#include "engine/run/phone_steps.hpp"
#include "engine/run/sandbox_game.hpp"

namespace looplab::detail {

class LoadedGame final : public GameWrapper {
 public:
  /// It follows `frame_settings` as they change. Steps follow the sandbox's own settings.
  LoadedGame(SandboxGame& sandbox, const Settings& frame_settings, FrameLoad frame_load,
             JobLoads job_loads, Clock& clock, Probe& frame_probe, Probe& step_probe);

  bool read_input() override;
  void update() override;
  void acquire() override;
  void draw(Time moment) override;
  void present() override;
  void step(Seconds dt) override;
  void update_serial() override;
  void update_share(int index, int shares) override;
  void join(const std::function<bool(Time)>& done_by) override;

  /// For a frame that no loop runs: the whole of its logic, by the newest settings.
  void update_alone(int bodies);

  /// The captured costs of the frame that is being drawn, if there is such a load.
  std::optional<CapturedLoad::Frame> captured_frame() const {
    return costs_.to_draw(frame_settings_);
  }
  /// Once after each present.
  FrameCost take_cost() { return costs_.end_frame(frame_settings_); }

  /// Whether the user had the last step's load cut short.
  bool step_was_cut() const { return cut_; }

 private:
  template <class Work>
  Duration time(Work work) {
    const Time begin = clock_.now();
    work();
    return clock_.now() - begin;
  }
  void begin_logic(double share);
  void loaded_step(Seconds dt);
  bool spend_in_step(Duration work);

  SandboxGame& sandbox_;
  const Settings& frame_settings_;
  Settings logic_settings_;  ///< a copy for other threads, made with each frame's input
  std::optional<FrameCost> captured_logic_;  ///< likewise
  FrameCosts costs_;
  FrameLoad frame_load_;
  JobLoads job_loads_;
  Duration shared_cost_{};  ///< the whole of this frame's
  Clock& clock_;
  Probe& frame_probe_;
  Probe& step_probe_;
  PhoneSteps phone_steps_{clock_, frame_settings_};
  Spikes step_spikes_{2};
  bool cut_ = false;
};

}  // namespace looplab::detail
