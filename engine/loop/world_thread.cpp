#include "engine/loop/world_thread.hpp"

namespace looplab {

// The clock starts the thread, so that a virtual clock can give it its turns.
WorldThread::WorldThread(Game& game, Clock& clock, std::function<void(const std::stop_token&)> body)
    : game_(game), clock_(clock), ended_(clock) {
  thread_ = clock.start_thread([this, body = std::move(body)](const std::stop_token& stop) {
    try {
      game_.thread_started(stop);
      body(stop);
    } catch (...) {
      game_.thread_failed(std::current_exception());
    }
    const std::scoped_lock lock(mutex_);
    has_ended_ = true;
    ended_.notify_all();
  });
}

WorldThread::~WorldThread() {
  if (!thread_.joinable()) return;
  constexpr std::chrono::milliseconds patience{100};
  thread_.request_stop();
  do {
    game_.thread_stopping();
  } while (!stop_by(clock_.now() + patience));
  join();
}

void WorldThread::join() {
  if (!thread_.joinable()) return;
  clock_.join(thread_);
  game_.thread_ended();
}

bool WorldThread::stop_by(Time deadline) {
  thread_.request_stop();
  std::unique_lock lock(mutex_);
  return ended_.wait_until(lock, deadline, [this] { return has_ended_; });
}

}  // namespace looplab
