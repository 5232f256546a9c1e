// Runs a second piece of work beside a first, or after it. The result must be the same either way.
// One calling thread at a time.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace looplab {

class Executor {
 public:
  virtual ~Executor() = default;

  /// `here` runs on the calling thread. Returns when both are done, and passes on an exception.
  virtual void run_both(const std::function<void()>& here,
                        const std::function<void()>& anywhere) = 0;
  virtual bool is_parallel() const = 0;
};

class InlineExecutor final : public Executor {
 public:
  void run_both(const std::function<void()>& here, const std::function<void()>& anywhere) override {
    here();
    anywhere();
  }
  bool is_parallel() const override { return false; }
};

class WorkerExecutor final : public Executor {
 public:
  WorkerExecutor();

  void run_both(const std::function<void()>& here, const std::function<void()>& anywhere) override;
  bool is_parallel() const override { return true; }

 private:
  void serve(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  const std::function<void()>* work_ = nullptr;  ///< until it is done
  std::exception_ptr failure_;
  std::jthread thread_;  // last, so that it stops first
};

}  // namespace looplab
