// The sandbox inside its wrappers, ready for any loop. Calls go only from left to right:
//
//   loop -> Requests -> TimedGame -> LoadedGame -> SandboxGame -> Simulation   the world half
//                                                              -> Viewer       the frame half
//
// Made on the main thread. Samples of steps, and spans, go to the Channels.
#pragma once

#include "engine/display/display_pacer.hpp"
#include "engine/loop/handoff/handoff.hpp"
#include "engine/meter/timed_game.hpp"
#include "engine/run/chosen_policy.hpp"
#include "engine/run/loaded_game.hpp"

namespace looplab::detail {

/// Times a loop's pacer, as TimedGame does the game. Main thread only.
class TimedPacer final : public FramePacer {
 public:
  TimedPacer(DisplayPacer& inner, CallTimer& calls, Probe& probe)
      : inner_(inner), calls_(calls), probe_(probe) {}

  Time wait_for_frame() override {
    Time now{};
    const auto [begin, end] =
        calls_.time(LoopCall::wait_for_frame, [&] { now = inner_.wait_for_frame(); });
    probe_.report(Stage::idle, begin, end);
    return now;
  }

  Time next_refresh() const override { return inner_.next_refresh(); }

  void wait_for_refresh() override {
    const auto [begin, end] =
        calls_.time(LoopCall::wait_for_refresh, [&] { inner_.wait_for_refresh(); });
    if (!inner_.options.direct()) probe_.report(Stage::idle, begin, end);
  }

 private:
  DisplayPacer& inner_;
  CallTimer& calls_;
  Probe& probe_;
};

/// Likewise for the game's hand-off.
class TimedHandoff final : public Handoff {
 public:
  /// How the hand-off held up the thread that steps.
  struct Waits {
    std::optional<TimeInterval> to_step;
    Duration to_publish{};
  };

  /// `probe` is that of the thread that steps.
  TimedHandoff(CallTimer& calls, Probe& probe) : calls_(calls), probe_(probe) {}

  /// Only while no other thread is using it.
  void wrap(std::unique_ptr<Handoff> inner) { inner_ = std::move(inner); }
  /// Since the last call.
  Waits take_waits() { return std::exchange(waits_, {}); }

  void begin_step() override {
    waits_.to_step = calls_.time(LoopCall::begin_step, [&] { inner_->begin_step(); });
  }

  Snapshot& begin_publish() override {
    Snapshot* snapshot = nullptr;
    const auto [begin, end] =
        calls_.time(LoopCall::begin_publish, [&] { snapshot = &inner_->begin_publish(); });
    if (probe_.lane() == Lane::simulator) probe_.report(Stage::wait, begin, end);
    waits_.to_publish = end - begin;
    writing_since_ = end;
    return *snapshot;
  }

  void end_publish() override {
    const Time end = calls_.time(LoopCall::end_publish, [&] { inner_->end_publish(); }).end;
    probe_.report(Stage::publish, writing_since_, end);
  }

  std::span<const Snapshot> acquire() override { return acquire_while({}); }

  std::span<const Snapshot> acquire_while(const std::function<void()>& meanwhile) override {
    std::span<const Snapshot> received;
    calls_.time(LoopCall::handoff_acquire, [&] { received = inner_->acquire_while(meanwhile); });
    return received;
  }

  void close() override { inner_->close(); }

 private:
  std::unique_ptr<Handoff> inner_;
  CallTimer& calls_;
  Probe& probe_;
  Waits waits_;
  Time writing_since_{};
};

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
