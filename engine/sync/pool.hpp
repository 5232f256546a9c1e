// Threads that share out the turns of a `for` loop, for the foam and the solver.
// One calling thread at a time.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace looplab {

class Pool {
 public:
  /// `worker` is 0 on the calling thread, and below `size()` on the others. It must not throw.
  using Work = std::function<void(std::size_t index, int worker)>;

  /// `size` counts the calling thread. Each of the others first runs `prepare`.
  explicit Pool(int size = 1, const std::function<void()>& prepare = [] {});

  /// Calls `work` for each index below `count`. The calling thread works too, and returns when all
  /// are done, so each call ends in a barrier.
  void for_each(std::size_t count, const Work& work);
  int size() const { return static_cast<int>(helpers_.size()) + 1; }

 private:
  void help(int worker, const std::stop_token& stop);
  void take_share(const Work& work, int worker);

  std::mutex mutex_;
  std::condition_variable_any started_;
  std::condition_variable ended_;
  const Work* work_ = nullptr;  ///< while a helper may still join in
  std::uint64_t round_ = 0;
  int busy_helpers_ = 0;
  std::size_t count_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::vector<std::jthread> helpers_;  // last, so that they end first
};

}  // namespace looplab
