// The window's long work, each piece on a thread of its own. Nothing can stop a physics engine
// within a step, so a job that is no longer wanted is asked to stop, and is not waited for.
// Main thread only.
#pragma once

#include <future>
#include <list>
#include <memory>
#include <optional>
#include <utility>

#include "engine/time/real_clock.hpp"

namespace looplab {

/// Destroying or replacing it cancels the work.
template <class Result>
class Job {
 public:
  Job() = default;
  Job(std::future<Result> result, std::stop_source stop)
      : result_(std::move(result)), stop_(std::move(stop)) {}
  Job(Job&&) noexcept = default;
  Job& operator=(Job&& other) noexcept {
    cancel();
    result_ = std::move(other.result_);
    stop_ = std::move(other.stop_);
    return *this;
  }
  ~Job() { cancel(); }

  /// Until its result is taken.
  bool running() const { return result_.valid(); }
  bool ready() const {
    return running() && result_.wait_for(Duration()) == std::future_status::ready;
  }
  /// Once it is ready. It throws what the work threw.
  Result take() { return result_.get(); }
  /// The work still gives a result.
  void cancel() { stop_.request_stop(); }

 private:
  std::future<Result> result_;
  std::stop_source stop_{std::nostopstate};
};

class Background {
 public:
  enum class Start {
    now,
    alone,  ///< it times something, so it waits for the sandbox, cancelled jobs and others like it
  };

  /// `work` takes a std::stop_token. It may outlive its Job, so it must own all that it uses.
  template <class Work, class Result = std::invoke_result_t<Work&, std::stop_token>>
  Job<Result> start(Start when, Work work) {
    const auto task =
        std::make_shared<std::packaged_task<Result(std::stop_token)>>(std::move(work));
    std::future<Result> result = task->get_future();
    return {std::move(result), add(when, [task](const std::stop_token& stop) { (*task)(stop); })};
  }

  /// For an object whose destructor waits for a thread.
  template <class T>
  void dispose_of(std::unique_ptr<T> object) {
    if (!object) return;
    start(Start::now,
          [object = std::move(object)](const std::stop_token&) mutable { object.reset(); });
  }

  /// In every frame.
  void update(bool sandbox_is_stopped);
  /// For how long there has been a job that was cancelled and has not ended.
  Duration overdue() const { return overdue_since_ ? clock_.now() - *overdue_since_ : Duration(); }
  /// False if some job is still running after that long. The destructor would wait for it.
  bool ends_within(Duration patience);

 private:
  struct Task {
    std::function<void(const std::stop_token&)> work;  ///< until it has been started
    Start when;
    std::stop_source stop;
    std::future<void> thread;  ///< its destructor waits for the thread
  };

  std::stop_source add(Start when, std::function<void(const std::stop_token&)> work);
  static void launch(Task& task);

  RealClock clock_;
  std::optional<Time> overdue_since_;
  std::list<Task> tasks_;
};

}  // namespace looplab
