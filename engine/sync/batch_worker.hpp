// A thread that works through items in batches, so that whoever pushes them never waits for a disk.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

namespace looplab {

template <class T>
class BatchWorker {
 public:
  /// `work` runs on the new thread and must not throw.
  explicit BatchWorker(std::function<void(std::span<const T>)> work) : work_(std::move(work)) {
    pending_.reserve(usual_batch);
    batch_.reserve(usual_batch);
    thread_ = std::jthread([this] { run(); });
  }

  ~BatchWorker() { finish(); }

  /// The item waits for the next `flush`, which saves waking the thread for each one.
  void push(T item) {
    const std::scoped_lock lock(mutex_);
    pending_.push_back(std::move(item));
  }

  void flush() { raise(flushed_); }

  /// Returns when all that was pushed is done. Later items are ignored.
  void finish() {
    raise(finished_);
    if (thread_.joinable()) thread_.join();
  }

 private:
  static constexpr std::size_t usual_batch = 512;

  void raise(bool& flag) {
    {
      const std::scoped_lock lock(mutex_);
      flag = true;
    }
    wanted_.notify_one();
  }

  void run() {
    for (bool last = false; !last; batch_.clear()) {
      {
        std::unique_lock lock(mutex_);
        wanted_.wait(lock, [this] { return flushed_ || finished_; });
        flushed_ = false;
        last = finished_;
        batch_.swap(pending_);
      }
      work_(batch_);
    }
  }

  std::function<void(std::span<const T>)> work_;
  std::mutex mutex_;
  std::condition_variable wanted_;
  std::vector<T> pending_;
  std::vector<T> batch_;
  bool flushed_ = false;
  bool finished_ = false;
  std::jthread thread_;
};

}  // namespace looplab
