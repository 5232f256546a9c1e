// Threads that share out a loop. One calling thread at a time.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace looplab {

class Pool {
 public:
  /// `worker` is 0 on the calling thread, and below `size()` on the others. It must not throw.
  using Work = std::function<void(std::size_t index, int worker)>;

  virtual ~Pool() = default;
  /// Calls `work` for each index below `count`. The calling thread works too, and returns when all
  /// are done, so each call ends in a barrier.
  virtual void for_each(std::size_t count, const Work& work) = 0;
  virtual int size() const = 0;
};

class SerialPool final : public Pool {
 public:
  void for_each(std::size_t count, const Work& work) override {
    for (std::size_t index = 0; index < count; ++index) work(index, 0);
  }
  int size() const override { return 1; }
};

// `size` counts the calling thread. Each of the others first runs `prepare`.

/// A oneTBB arena with threads of its own.
std::unique_ptr<Pool> make_arena_pool(int size, const std::function<void()>& prepare);
/// The same on plain threads. ThreadSanitizer cannot see into packaged oneTBB, but can into this.
std::unique_ptr<Pool> make_thread_pool(int size, const std::function<void()>& prepare);
/// The arena, unless this is a ThreadSanitizer build.
std::unique_ptr<Pool> make_pool(int size, const std::function<void()>& prepare);

/// Makes the calling thread yield to others. An ordinary user cannot undo this.
void lower_thread_priority();

}  // namespace looplab
