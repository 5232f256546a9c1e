// Wraps the sandbox in the artificial load that the settings ask for: extra work in `update`,
// `draw` and `step`, and the extra time that an emulated phone would take.
#pragma once

#include "engine/load/frame_costs.hpp"
#include "engine/load/load.hpp"
#include "engine/load/phone_steps.hpp"
#include "engine/loop/game_wrapper.hpp"
#include "engine/meter/timed_game.hpp"
#include "engine/run/options.hpp"
#include "engine/run/sandbox_game.hpp"

namespace looplab::detail {

class LoadedGame final : public GameWrapper {
 public:
  /// It follows `frame_settings` as they change. Steps follow the sandbox's own settings.
  LoadedGame(SandboxGame& sandbox, const Settings& frame_settings, SampleSink& sink,
             Channels& channels, Interruption& interruption);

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
    return costs_.to_draw(frame_options());
  }
  /// Once after each present.
  FrameCost take_cost() { return costs_.end_frame(frame_options()); }

  /// Adds what the load did to the last step's sample.
  void describe(StepSample& step) const;

 private:
  template <class Work>
  Duration time(Work work) {
    const Time begin = sink_.clock.now();
    work();
    return sink_.clock.now() - begin;
  }
  LoadOptions frame_options() const { return load_options_of(frame_settings_); }
  void take_settings();
  bool logic_is_cut();
  Duration modelled_tick_time(std::int64_t ticks_run) const;
  void begin_logic(double share);
  void loaded_step(Seconds dt);
  bool spend_in_step(Duration work);

  SandboxGame& sandbox_;
  const Settings& frame_settings_;
  SampleSink& sink_;
  Channels& channels_;
  Interruption& interruption_;

  // For other threads; set with each frame's input.
  LoadOptions logic_options_;
  double parallel_share_ = 0;
  std::optional<FrameCost> captured_logic_;

  FrameCosts costs_;
  Probe logic_probe_;
  FrameLoad frame_load_{sink_.clock, logic_probe_, [this] { return logic_is_cut(); }};
  JobLoads job_loads_{sink_.clock, channels_.logic_is_cut};
  Duration shared_cost_{};  ///< the whole of this frame's
  PhoneSteps phone_steps_{sink_.clock, frame_options()};
  Spikes step_spikes_{2};
  bool cut_ = false;  ///< whether the user had the last step's load cut short
};

}  // namespace looplab::detail
