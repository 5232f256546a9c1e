// The back buffer, and the job that turns edits into the next version of the terrain.
// It belongs to whoever runs a job, and there is one job at a time.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/sync/pool.hpp"
#include "engine/terrain/field.hpp"
#include "engine/terrain/job_times.hpp"
#include "engine/terrain/outlines.hpp"
#include "engine/terrain/stroke.hpp"
#include "engine/terrain/terrain.hpp"
#include "engine/time/real_clock.hpp"

namespace looplab {

/// From a worker's first tile of a phase to its last.
struct WorkSpan {
  Time begin{};
  Time end{};
  FoamPhase phase{};
  int worker = 0;
};

struct JobResult {
  std::shared_ptr<const Terrain> terrain;  ///< null if the job was stopped
  JobTimes times;
  PerFoamPhase<std::int64_t> cells{};  ///< that each phase visited
  PerFoamPhase<std::int64_t> rows{};   ///< likewise, counted in each tile
  std::vector<WorkSpan> spans;
};

struct JobOptions {
  int tile_side = 128;            ///< at most `widest_tile`
  RealClock clock;                ///< of the spans; its zero is when these options were made
  std::stop_token stop;           ///< a workshop whose job was stopped is of no more use
  std::function<bool()> give_up;  ///< another way to stop it, asked on its own thread
};

class Workshop {
 public:
  explicit Workshop(const Grid& grid);

  /// The terrain depends only on all the edits so far and their order: not on how they were
  /// batched, nor on the pool or the tile size.
  JobResult run(std::span<const FoamEdit> edits, Pool& pool, const JobOptions& options = {});

 private:
  class Job;

  void convert(Job& job, std::span<const Area> tiles, Terrain& next);

  Field field_;
  std::vector<std::vector<Piece>> pieces_;  ///< by patch
  /// Newest last. Holding a few means that old patches are freed here, not on the world's thread.
  std::deque<std::shared_ptr<const Terrain>> versions_;
};

}  // namespace looplab
