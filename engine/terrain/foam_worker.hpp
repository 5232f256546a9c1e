// The background thread that runs foam jobs, and coordinates its pool while working in it.
// Call it from the world's thread.
#pragma once

#include <future>
#include <memory>
#include <stop_token>
#include <vector>

#include "engine/sync/batch_worker.hpp"
#include "engine/sync/pool.hpp"
#include "engine/terrain/workshop.hpp"

namespace looplab {

/// All that a job needs. It keeps its workshop alive, so a reset need not wait for it.
struct FoamJob {
  std::shared_ptr<Workshop> workshop;
  std::vector<FoamEdit> edits;
};

class FoamWorker {
 public:
  /// A priority cannot be raised again, so to change either of these, make another.
  FoamWorker(int workers, WorkerPriority priority);
  FoamWorker(const FoamWorker&) = delete;
  FoamWorker& operator=(const FoamWorker&) = delete;
  ~FoamWorker() { abandon(); }

  std::future<JobResult> start(FoamJob job, int tile_side);
  /// The job under way stops after its present edit.
  void abandon() { stop_.request_stop(); }
  bool is(int workers, WorkerPriority priority) const {
    return pool_.size() == workers && priority_ == priority;
  }

 private:
  using Task = std::function<void()>;

  /// Of the calling thread.
  void set_priority() const;

  WorkerPriority priority_;
  Pool pool_;
  std::stop_source stop_;
  BatchWorker<Task> thread_;  // last, so that it stops first
};

}  // namespace looplab
