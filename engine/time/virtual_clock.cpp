#include "engine/time/virtual_clock.hpp"

#include <algorithm>

namespace looplab {

void VirtualClock::spend(Duration work) {
  if (work <= Duration::zero()) return;
  running_->busy += work;
  park(now_ + work, nullptr);
}

void VirtualClock::wait_until(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                              Time deadline) {
  lock.unlock();  // no wake-up can be missed here, since nobody else is running
  park(deadline, &signal);
  lock.lock();
}

void VirtualClock::notify_all(std::condition_variable& signal) {
  const std::scoped_lock lock(mutex_);
  wake_waiters(&signal);
}

std::jthread VirtualClock::start_thread(std::function<void(std::stop_token)> body) {
  const std::scoped_lock starting(mutex_);
  const auto actor = actors_.emplace(actors_.begin());
  actor->wake = now_;
  std::jthread thread([this, actor, body = std::move(body)](const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    actor->turn.wait(lock, [&] { return running_ == &*actor; });
    lock.unlock();
    body(stop);
    lock.lock();
    wake_waiters(&*actor);
    actors_.erase(actor);
    run_earliest();
  });
  actor->thread = thread.get_id();
  return thread;
}

void VirtualClock::join(std::jthread& thread) {
  const auto actor = std::ranges::find(actors_, thread.get_id(), &Actor::thread);
  if (actor != actors_.end()) park(never, &*actor);
  thread.join();
}

void VirtualClock::park(Time wake, const void* waits_for) {
  std::unique_lock lock(mutex_);
  Actor* self = running_;
  self->wake = std::max(wake, now_);
  self->waits_for = waits_for;
  run_earliest();
  self->turn.wait(lock, [&] { return running_ == self; });
}

void VirtualClock::wake_waiters(const void* event) {
  for (Actor& actor : actors_) {
    if (actor.waits_for == event) actor.wake = std::min(actor.wake, now_);
  }
}

// On a tie the newest actor goes first, so a frame sees a snapshot published at the same instant.
void VirtualClock::run_earliest() {
  running_ = &*std::ranges::min_element(actors_, {}, &Actor::wake);
  running_->waits_for = nullptr;
  now_ = std::max(now_, running_->wake);
  running_->turn.notify_one();
}

}  // namespace looplab
