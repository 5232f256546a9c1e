#include "app/ui/lessons/model_job.hpp"

#include "engine/core/error.hpp"

namespace looplab {

void ModelJob::serve(LessonPlayer& player) {
  if (!player.awaits_model()) {
    thread_ = {};
    model_ = {};
  } else if (!model_.valid()) {
    std::packaged_task<std::optional<StepRecord>(std::stop_token)> task(
        [step = player.step()](const std::stop_token& stop) -> std::optional<StepRecord> {
          try {
            return model_of(step, [&] { return stop.stop_requested(); });
          } catch (const Error&) {
            return std::nullopt;  // its world broke down, so the measurement is all that there is
          }
        });
    model_ = task.get_future();
    thread_ = std::jthread(std::move(task));
  } else if (model_.wait_for(Duration()) == std::future_status::ready) {
    player.conclude_with(model_.get());
  }
}

}  // namespace looplab
