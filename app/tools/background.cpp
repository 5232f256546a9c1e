#include "app/tools/background.hpp"

#include <algorithm>

namespace looplab {

std::stop_source Background::add(Start when, std::function<void(const std::stop_token&)> work) {
  Task& task = tasks_.emplace_back(Task{std::move(work), when});
  if (when == Start::now) launch(task);
  return task.stop;
}

void Background::launch(Task& task) {
  task.thread = std::async(std::launch::async, std::exchange(task.work, {}), task.stop.get_token());
}

void Background::update(bool sandbox_is_stopped) {
  tasks_.remove_if([](const Task& task) {
    return task.thread.valid() && task.thread.wait_for(Duration()) == std::future_status::ready;
  });
  const bool any_overdue = std::ranges::any_of(
      tasks_, [](const Task& task) { return task.thread.valid() && task.stop.stop_requested(); });
  overdue_since_ =
      any_overdue ? std::optional(overdue_since_.value_or(clock_.now())) : std::nullopt;
  const auto is_timing = [](const Task& task) {
    return task.when == Start::alone && task.thread.valid();
  };
  for (Task& task : tasks_) {
    const bool quiet =
        sandbox_is_stopped && !any_overdue && std::ranges::none_of(tasks_, is_timing);
    // One that is cancelled already will only give its result.
    if (task.work && (task.stop.stop_requested() || quiet)) launch(task);
  }
}

bool Background::ends_within(Duration patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  return std::ranges::all_of(tasks_, [&](const Task& task) {
    return !task.thread.valid() || task.thread.wait_until(deadline) == std::future_status::ready;
  });
}

}  // namespace looplab
