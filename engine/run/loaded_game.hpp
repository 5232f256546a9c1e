// Wraps the sandbox in the artificial load that the settings ask for: extra work in `update` and in
// `step`, and the extra time that an emulated phone would take.
#pragma once

#include "engine/loop/game_wrapper.hpp"
#include "engine/run/load.hpp"
#include "engine/run/sandbox_game.hpp"

namespace looplab::detail {

class LoadedGame final : public GameWrapper {
 public:
  /// It follows `frame_settings` as they change. Steps follow the sandbox's own settings.
  LoadedGame(SandboxGame& sandbox, const Settings& frame_settings, FrameLoad frame_load,
             Clock& clock, Probe& step_probe);

  bool read_input() override;
  void update() override;
  void draw(Time moment) override;
  void step(Seconds dt) override;

  /// Whether the user had the last step's load cut short.
  bool step_was_cut() const { return cut_; }

 private:
  bool spend_in_step(Duration work);

  SandboxGame& sandbox_;
  const Settings& frame_settings_;
  FrameLoad frame_load_;
  Clock& clock_;
  Probe& step_probe_;
  Spikes step_spikes_{2};
  bool cut_ = false;
};

}  // namespace looplab::detail
