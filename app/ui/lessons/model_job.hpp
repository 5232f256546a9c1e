// Runs a lesson's step on the virtual clock, on a background thread. Main thread only.
#pragma once

#include <future>
#include <thread>

#include "engine/lesson/lesson_player.hpp"

namespace looplab {

class ModelJob {
 public:
  /// Call it in every frame. It starts only once the player has measured, so that it cannot
  /// disturb the measurement, and gives the player the model when that is ready.
  void serve(LessonPlayer& player);

 private:
  std::future<std::optional<StepRecord>> model_;
  std::jthread thread_;
};

}  // namespace looplab
