#include "engine/sync/pool.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/os/thread.hpp"

namespace looplab {
namespace {

/// MinGW 12's std::barrier and std::latch can miss their wake-up, and then wait for ever.
class Barrier {
 public:
  explicit Barrier(int size) : size_(size) {}

  void arrive_and_wait() {
    std::unique_lock lock(mutex_);
    const std::int64_t round = arrivals_++ / size_;
    if (arrivals_ % size_ == 0) all_arrived_.notify_all();
    all_arrived_.wait(lock, [&] { return arrivals_ / size_ > round; });
  }

 private:
  int size_;
  std::int64_t arrivals_ = 0;
  std::mutex mutex_;
  std::condition_variable all_arrived_;
};

class ThreadPool final : public Pool {
 public:
  ThreadPool(int size, const std::function<void()>& prepare) : size_(size), all_here_(size) {
    for (int worker = 1; worker < size; ++worker) {
      threads_.emplace_back([this, worker, prepare] {
        prepare();
        for (all_here_.arrive_and_wait(); work_ != nullptr; all_here_.arrive_and_wait()) {
          take_share(worker);
        }
      });
    }
  }

  ~ThreadPool() override {
    work_ = nullptr;
    all_here_.arrive_and_wait();
  }

  void for_each(std::size_t count, const Work& work) override {
    work_ = &work;
    count_ = count;
    next_ = 0;
    all_here_.arrive_and_wait();
    take_share(0);
  }

  int size() const override { return size_; }

 private:
  void take_share(int worker) {
    for (std::size_t index = next_++; index < count_; index = next_++) (*work_)(index, worker);
    all_here_.arrive_and_wait();
  }

  int size_;
  Barrier all_here_;
  const Work* work_ = nullptr;
  std::size_t count_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::vector<std::jthread> threads_;  // last, so that they end first
};

}  // namespace

std::unique_ptr<Pool> make_thread_pool(int size, const std::function<void()>& prepare) {
  return std::make_unique<ThreadPool>(size, prepare);
}

std::unique_ptr<Pool> make_pool(int size, const std::function<void()>& prepare) {
#ifdef LOOPLAB_THREAD_SANITIZER
  return make_thread_pool(size, prepare);
#else
  return make_arena_pool(size, prepare);
#endif
}

void lower_thread_priority() { os::lower_thread_priority(); }

}  // namespace looplab
