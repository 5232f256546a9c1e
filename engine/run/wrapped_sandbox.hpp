// The sandbox inside its wrappers, ready for any loop:
//
//   loop -> TimedGame -> LoadedGame -> SandboxGame -> Simulation
//
// Made on the main thread. Samples of steps and spans go to the Channels.
#pragma once

#include "engine/metrics/timed_game.hpp"
#include "engine/run/loaded_game.hpp"
#include "engine/run/loop_settings.hpp"
#include "engine/run/timed_parts.hpp"
#include "engine/run/uneven_time.hpp"

namespace looplab::detail {

class WrappedSandbox final : private TimedGame::Listener {
 public:
  /// It follows `frame_settings` as they change. `on_frame` gets each frame's sample.
  WrappedSandbox(std::shared_ptr<const Scene> scene, const Settings& frame_settings,
                 std::optional<std::int64_t> step_limit, Clock& clock, Channels& channels,
                 Interruption& interruption, std::function<void(FrameSample&)> on_frame);
  WrappedSandbox(const WrappedSandbox&) = delete;
  WrappedSandbox& operator=(const WrappedSandbox&) = delete;

 private:
  void on_frame(FrameSample& frame) override { on_frame_(frame); }
  void after_step() override { sandbox.send_events(); }
  void on_step(StepSample& step) override;
  FrameLoad make_frame_load(Clock& clock, Channels& channels, Interruption& interruption);

  std::function<void(FrameSample&)> on_frame_;
  Settings step_settings_;
  Probe update_probe_;

 public:
  CallTimer calls;
  SampleRing<Span> frame_spans{4 * static_cast<std::size_t>(most_cores)};
  Probe frame_probe;
  Probe step_probe;

  ChosenPolicy policy{step_settings_};
  UnevenTime uneven_time;
  TimedPolicy timed_policy{uneven_time, calls};
  Timestep timestep{timed_policy, step_settings_.hz};
  TimedHandoff handoff{calls, step_probe};

  Viewer viewer;
  SandboxGame sandbox;
  LoadedGame loaded;
  TimedGame game;  ///< the one to give a loop
};

}  // namespace looplab::detail
