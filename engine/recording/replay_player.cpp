#include "engine/recording/replay_player.hpp"

#include <deque>

#include "engine/recording/replayer.hpp"

namespace looplab {
namespace {

/// The last states that were simulated, so that going back a little needs no new start.
class RecentStates {
 public:
  void add(const Replayer& replayer) {
    constexpr std::size_t most_states = 1200;
    constexpr std::size_t most_bodies = 1'000'000;  // about 40 MB
    auto snapshot = std::make_shared<Snapshot>();
    replayer.write(*snapshot);
    if (!states_.empty() && states_.back()->step + 1 != snapshot->step) states_.clear();
    constexpr std::size_t most_with_foam = 180;  // each burst is some MB of new patches
    const std::size_t room = std::min(snapshot->terrain ? most_with_foam : most_states,
                                      most_bodies / (snapshot->bodies.size() + 1));
    while (states_.size() > room) states_.pop_front();
    states_.push_back(std::move(snapshot));
  }

  std::shared_ptr<const Snapshot> find(std::int64_t step) const {
    const std::int64_t index = step - states_.front()->step;
    return index >= 0 && index < std::ssize(states_) ? states_[static_cast<std::size_t>(index)]
                                                     : nullptr;
  }

 private:
  std::deque<std::shared_ptr<const Snapshot>> states_;
};

}  // namespace

ReplayPlayer::ReplayPlayer(std::function<Recording()> load)
    : thread_([this, load = std::move(load)](const std::stop_token& stop) {
        try {
          const auto recording = std::make_shared<const Recording>(load());
          {
            const std::scoped_lock lock(mutex_);
            status_.recording = recording;
          }
          run(*recording, stop);
        } catch (const std::exception& problem) {
          const std::scoped_lock lock(mutex_);
          status_.failure = problem.what();
        }
      }) {}

void ReplayPlayer::run(const Recording& recording, const std::stop_token& stop) {
  Replayer replayer(recording, [&] { return stop.stop_requested(); });
  RecentStates recent;
  recent.add(replayer);
  std::unique_lock lock(mutex_);
  status_.snapshot = recent.find(0);
  while (!stop.stop_requested()) {
    status_.working_at = replayer.position();
    status_.first_difference = replayer.first_difference();
    const std::int64_t asked = target_;
    const std::int64_t target = std::clamp<std::int64_t>(asked, 0, std::ssize(recording.steps));
    if (auto found = recent.find(target)) {
      status_.snapshot = std::move(found);
      sought_.wait(lock, stop, [&] { return target_ != asked; });
      continue;
    }
    // One step at a time, so that a new target is noticed at once.
    lock.unlock();
    replayer.approach(target);
    if (replayer.position() < target) replayer.step();
    recent.add(replayer);
    lock.lock();
  }
}

void ReplayPlayer::seek(std::int64_t step) {
  const std::scoped_lock lock(mutex_);
  target_ = step;
  sought_.notify_one();
}

ReplayPlayer::Status ReplayPlayer::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

}  // namespace looplab
