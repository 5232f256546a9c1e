// make_arena_pool. The only file that includes oneTBB.
//
// oneTBB's own workers are shared by all arenas of a process, and an arena's priority only decides
// which arena gets them. So every slot here is reserved for a thread of ours, whose
// operating-system priority we are free to lower.
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "engine/sync/pool.hpp"

namespace looplab {
namespace {

/// A thread that takes the arena's tasks for as long as it lives. A thread that waits for a task
/// group runs other tasks meanwhile, so this one waits for a task that is never run.
class Helper {
 public:
  Helper(tbb::task_arena& arena, const std::function<void()>& prepare)
      : thread_([this, &arena, prepare] {
          prepare();
          arena.execute([this] {
            // Since oneTBB 2022 a deferred task points into the thread that made it, and the pool
            // may outlive the thread that made the pool.
            never_run_ = group_.defer([] {});
            deferred_.set_value();
            group_.wait();
          });
        }) {}
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper() {
    deferred_.get_future().wait();
    never_run_ = {};
  }

  std::thread::id id() const { return thread_.get_id(); }

 private:
  tbb::task_group group_;
  tbb::task_handle never_run_;
  std::promise<void> deferred_;
  std::jthread thread_;
};

class ArenaPool final : public Pool {
 public:
  ArenaPool(int size, const std::function<void()>& prepare) : arena_(size, size) {
    arena_.initialize();
    for (int i = 1; i < size; ++i) helpers_.emplace_back(arena_, prepare);
  }
  ~ArenaPool() noexcept override = default;

  void for_each(std::size_t count, const Work& work) override {
    const auto one = [&](std::size_t index) { work(index, this_worker()); };
    arena_.execute(
        [&] { tbb::parallel_for(std::size_t{0}, count, one, tbb::simple_partitioner()); });
  }

  int size() const override { return static_cast<int>(helpers_.size()) + 1; }

 private:
  int this_worker() const {
    const auto found = std::ranges::find(helpers_, std::this_thread::get_id(), &Helper::id);
    return found == helpers_.end() ? 0 : static_cast<int>(found - helpers_.begin()) + 1;
  }

  tbb::task_arena arena_;
  std::deque<Helper> helpers_;
};

}  // namespace

std::unique_ptr<Pool> make_arena_pool(int size, const std::function<void()>& prepare) {
  return std::make_unique<ArenaPool>(size, prepare);
}

}  // namespace looplab
