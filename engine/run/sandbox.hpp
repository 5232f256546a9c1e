// The sandbox inside its wrappers, ready for any loop. Calls go only from left to right:
//
//   loop -> Requests -> TimedGame -> LoadedGame -> SandboxGame -> Simulation   the world half
//                                                              -> Viewer       the frame half
//
// Made on the main thread. Samples of steps, and spans, go to the Channels.
#pragma once

#include "engine/run/chosen_policy.hpp"
#include "engine/run/loaded_game.hpp"
#include "engine/run/timed_parts.hpp"

namespace looplab::detail {

class Sandbox final : private SampleSink {
 public:
  /// It follows `frame_settings` as they change. `on_frame` gets each frame's sample.
  Sandbox(std::shared_ptr<const Scene> scene, const Settings& frame_settings,
          std::optional<std::int64_t> step_limit, Clock& on, DisplayPacer& pacer,
          Channels& channels, Interruption& interruption,
          std::function<void(FrameSample&)> on_frame);

  LoopParts loop_parts() { return {requests_, timestep_, pacer_, clock}; }
  void use_policy(std::unique_ptr<Policy> own) { policy_.replace_with(std::move(own)); }
  /// While no loop runs. The new hand-off starts with the world as it is.
  void replace_handoff(const MakeHandoff& make);

  Viewer& viewer() { return viewer_; }
  SandboxGame& world() { return world_; }
  LoadedGame& loaded() { return loaded_; }
  TimedGame& timed() { return timed_; }

 private:
  /// Carries out what the user asks of a paused world, so that it is timed and loaded like any
  /// step.
  struct Requests final : GameWrapper {
    Requests(Game& game, SandboxGame& its_world, Timestep& its_timestep)
        : GameWrapper(game), world(its_world), timestep(its_timestep) {}
    void apply_input(Time now) override;

    SandboxGame& world;
    Timestep& timestep;
  };

  void on_frame(FrameSample& frame) override;
  void on_step(StepTiming& timing) override;

  const Settings& frame_settings_;
  Settings step_settings_;  ///< the world half's own copy
  std::function<void(FrameSample&)> on_frame_;

  TimedPacer pacer_;
  ChosenPolicy policy_;
  Timestep timestep_{policy_, step_settings_.hz};
  TimedHandoff handoff_{calls, step_probe};

  // From the inside out.
  Viewer viewer_;
  SandboxGame world_;
  LoadedGame loaded_;
  TimedGame timed_{loaded_, *this};
  Requests requests_{timed_, world_, timestep_};
};

}  // namespace looplab::detail
