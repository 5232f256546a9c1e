#include "engine/physics/box2d3/tasks.hpp"

#include <algorithm>
#include <atomic>

namespace looplab::physics::box2d {

Tasks::Tasks(int threads) : pool_(threads) {}

void Tasks::hook_into(b2WorldDef& world) {
  if (pool_.size() == 1) return;
  world.workerCount = pool_.size();
  world.userTaskContext = this;
  world.enqueueTask = [](b2TaskCallback* task, int count, int least_range, void* context,
                         void* self) {
    static_cast<Tasks*>(self)->list(task, count, least_range, context);
    return self;  // anything but null, which would mean that it has run
  };
  world.finishTask = [](void* /*task*/, void* self) { static_cast<Tasks*>(self)->run_listed(); };
}

void Tasks::list(b2TaskCallback* task, int count, int least_range, void* context) {
  constexpr int pieces_for_each_thread = 4;  // so that they end at about the same time
  const int range = std::max({1, least_range, count / (pieces_for_each_thread * pool_.size())});
  for (int begin = 0; begin < count; begin += range)
    pieces_.push_back({task, begin, std::min(begin + range, count), context});
}

void Tasks::run_listed() {
  // The pieces must start in order: the solver's first one leads, and its others spin until that
  // has ended.
  std::atomic<std::size_t> next = 0;
  const auto take_pieces = [&](std::size_t worker, int /*thread*/) {
    for (std::size_t i = next++; i < pieces_.size(); i = next++) {
      const Piece& piece = pieces_[i];
      piece.task(piece.begin, piece.end, static_cast<std::uint32_t>(worker), piece.context);
    }
  };
  if (pieces_.size() > 1) {
    pool_.for_each(std::min<std::size_t>(pool_.size(), pieces_.size()), take_pieces);
  } else {
    take_pieces(0, 0);
  }
  pieces_.clear();
}

}  // namespace looplab::physics::box2d
