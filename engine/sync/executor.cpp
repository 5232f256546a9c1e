#include "engine/sync/executor.hpp"

#include <utility>

namespace looplab {
namespace {

std::exception_ptr attempt(const std::function<void()>& work) {
  try {
    work();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace

WorkerExecutor::WorkerExecutor() : thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void WorkerExecutor::run_both(const std::function<void()>& here,
                              const std::function<void()>& anywhere) {
  std::unique_lock lock(mutex_);
  work_ = &anywhere;
  lock.unlock();
  changed_.notify_all();

  const std::exception_ptr mine = attempt(here);  // even if it fails, `anywhere` must be waited for
  lock.lock();
  changed_.wait(lock, [this] { return work_ == nullptr; });
  const std::exception_ptr theirs = std::exchange(failure_, nullptr);
  if (mine || theirs) std::rethrow_exception(mine ? mine : theirs);
}

void WorkerExecutor::serve(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return work_ != nullptr; })) {
    lock.unlock();
    std::exception_ptr failure = attempt(*work_);
    lock.lock();
    failure_ = std::move(failure);
    work_ = nullptr;
    changed_.notify_all();
  }
}

}  // namespace looplab
