#include "engine/terrain/foam_worker.hpp"

#include <utility>

#include "engine/os/machine.hpp"

namespace looplab {

FoamWorker::FoamWorker(int workers, WorkerPriority priority)
    : priority_(priority),
      pool_(workers, [this] { set_priority(); }),
      thread_([](std::span<const Task> tasks) {
        for (const Task& task : tasks) task();
      }) {
  thread_.push([this] { set_priority(); });
  thread_.flush();
}

void FoamWorker::set_priority() const {
  if (priority_ == WorkerPriority::low) os::lower_thread_priority();
}

std::future<JobResult> FoamWorker::start(FoamJob job, int tile_side) {
  if (stop_.stop_requested()) stop_ = {};
  const JobOptions options{.tile_side = tile_side, .stop = stop_.get_token()};
  const auto task =
      std::make_shared<std::packaged_task<JobResult()>>([this, job = std::move(job), options] {
        return job.workshop->run(job.edits, pool_, options);
      });
  std::future<JobResult> result = task->get_future();
  thread_.push([task] { (*task)(); });
  thread_.flush();
  return result;
}

}  // namespace looplab
