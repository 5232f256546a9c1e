#include "engine/terrain/foam_worker.hpp"

#include <utility>

namespace looplab {

FoamWorker::FoamWorker(int workers, WorkerPriority priority)
    : priority_(priority), thread_([](std::span<const Task> tasks) {
        for (const Task& task : tasks) task();
      }) {
  const Task prepare = [priority] {
    if (priority == WorkerPriority::low) lower_thread_priority();
  };
  pool_ = workers > 1 ? make_pool(workers, prepare) : std::make_unique<SerialPool>();
  thread_.push(prepare);
  thread_.flush();
}

std::future<JobResult> FoamWorker::start(FoamJob job, int tile_side) {
  if (stop_.stop_requested()) stop_ = {};
  const JobOptions options{.tile_side = tile_side, .stop = stop_.get_token()};
  const auto task =
      std::make_shared<std::packaged_task<JobResult()>>([this, job = std::move(job), options] {
        return job.workshop->run(job.edits, *pool_, options);
      });
  std::future<JobResult> result = task->get_future();
  thread_.push([task] { (*task)(); });
  thread_.flush();
  return result;
}

}  // namespace looplab
