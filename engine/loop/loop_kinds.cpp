#include "engine/loop/loop_kinds.hpp"

#include <array>

#include "engine/loop/jobs_loop.hpp"
#include "engine/loop/pipelined_loop.hpp"
#include "engine/loop/single_threaded_loop.hpp"
#include "engine/loop/threaded_loop.hpp"

namespace looplab {
namespace {

template <class AnyLoop>
std::unique_ptr<Loop> make_loop(const LoopParts& parts, int cores) {
  if constexpr (std::is_constructible_v<AnyLoop, LoopParts, int>) {
    return std::make_unique<AnyLoop>(parts, cores);
  } else {
    return std::make_unique<AnyLoop>(parts);
  }
}

// A new loop goes at the end, as `Mode` numbers the rows.
constexpr std::array loop_table{
    LoopKind{.name = "multi",
             .label = "Multi-thread",
             .file = "threaded_loop.hpp",
             .stepping = Stepping::simulator,
             .make = make_loop<ThreadedLoop>},
    LoopKind{.name = "single",
             .label = "Single thread",
             .file = "single_threaded_loop.hpp",
             .make = make_loop<SingleThreadedLoop>},
    LoopKind{.name = "pipelined",
             .label = "Pipelined",
             .file = "pipelined_loop.hpp",
             .stepping = Stepping::game_thread,
             .make = make_loop<PipelinedLoop>,
             .about = "Pipelined: a game thread works on each frame while the main thread draws "
                      "the one before."},
    LoopKind{.name = "jobs",
             .label = "Jobs",
             .file = "jobs_loop.hpp",
             .has_workers = true,
             .make = make_loop<JobsLoop>,
             .about = "Jobs: each frame's logic is shared out among the cores, and then physics "
                      "runs."},
};

}  // namespace

std::span<const LoopKind> loop_kinds() { return loop_table; }

}  // namespace looplab
