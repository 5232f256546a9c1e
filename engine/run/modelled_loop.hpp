// A loop on the virtual clock that can be watched at any speed, beside others like it.
// It belongs to the thread that made it.
#pragma once

#include "engine/run/runner.hpp"
#include "engine/view/emulated_screen.hpp"

namespace looplab {

class ModelledLoop final : private Observer {
 public:
  /// One frame as a viewer saw it.
  struct Advance {
    Duration shown{};   ///< how far the depicted time moved; negative if it went back
    Duration passed{};  ///< since the frame before
  };
  static constexpr std::size_t advances_kept = 40;

  /// An `observer` hears of the run from its start.
  ModelledLoop(std::shared_ptr<const Scene> scene, Settings settings, AskUser ask_user = {},
               Observer* observer = nullptr);

  /// Brings `picture` to the frame that is on the screen at `time`.
  void advance_to(Time time);

  const Picture& picture() const { return screen_.picture(); }
  const Row& last_row() const { return row_; }
  /// The last few, oldest first.
  std::span<const Advance> advances() const { return advances_; }

  /// For settings and commands. It is always at least one frame ahead of `picture`.
  Runner& runner() { return runner_; }

 private:
  void on_row(const Row& row) override { next_row_ = row; }
  void run_frame();

  /// It notes when each frame is presented.
  struct Presents final : Display {
    void present() override { last = clock->now(); }

    const Clock* clock = nullptr;
    Time last{};
  };

  Presents presents_;
  Runner runner_;
  Row next_row_;

  EmulatedScreen screen_;
  Row row_;
  std::vector<Advance> advances_;
};

}  // namespace looplab
