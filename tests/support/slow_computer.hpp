// Plays a lesson's step as the window does on a computer of a chosen speed. The computer is itself
// a run on the virtual clock, so the figures are exact.
#pragma once

#include "engine/lesson/lesson_player.hpp"
#include "engine/run/runner.hpp"

namespace looplab::test {

struct SlowComputer {
  double drawing_ms = 0;  ///< its own work in each frame
  double physics_ms = 0;  ///< and in each step

  /// From the start of the player's step, until the player awaits the model.
  void measure(LessonPlayer& player) const {
    struct AsIfReal final : Observer {
      explicit AsIfReal(Observer& watcher) : inner(watcher) {}
      void on_frame(const FrameSample& frame, const Settings& /*slowed*/) override {
        inner.on_frame(frame, settings);
      }
      void on_step(const StepSample& step) override { inner.on_step(step); }
      void on_edit(const EditSample& edit) override { inner.on_edit(edit); }

      Observer& inner;
      Settings settings;
    } window(player);
    window.settings = player.step().settings;
    player.take_start();
    Runner runner(player.step().scene, slowed(window.settings));
    runner.meter().add_observer(window);
    runner.advance_to(std::chrono::seconds(3));
    player.predict(0);
    player.forward(window.settings);
    runner.configure(slowed(window.settings));
    while (!player.awaits_model()) runner.frame();
  }

  /// Until the explanation.
  void play(LessonPlayer& player) const {
    measure(player);
    player.conclude_with(model_of(player.step(), [] { return false; }));
  }

  Settings slowed(Settings settings) const {
    settings.clock = ClockKind::modelled;
    settings.render_cost_ms += drawing_ms;
    settings.step_cost_ms += physics_ms;
    return settings;
  }
};

}  // namespace looplab::test
