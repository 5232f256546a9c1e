#include "engine/sync/pool.hpp"

namespace looplab {

Pool::Pool(int size, const std::function<void()>& prepare) {
  for (int worker = 1; worker < size; ++worker) {
    helpers_.emplace_back([this, worker, prepare](const std::stop_token& stop) {
      prepare();
      help(worker, stop);
    });
  }
}

void Pool::for_each(std::size_t count, const Work& work) {
  std::unique_lock lock(mutex_);
  work_ = &work;
  count_ = count;
  next_ = 0;
  ++round_;
  lock.unlock();
  started_.notify_all();

  take_share(work, 0);

  // A helper that has not woken by now has missed this round, and nobody waits for it.
  lock.lock();
  work_ = nullptr;
  ended_.wait(lock, [this] { return busy_helpers_ == 0; });
}

void Pool::help(int worker, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  std::uint64_t last_round = 0;
  while (started_.wait(lock, stop, [&] { return work_ != nullptr && round_ != last_round; })) {
    last_round = round_;
    const Work& work = *work_;
    ++busy_helpers_;
    lock.unlock();
    take_share(work, worker);
    lock.lock();
    if (--busy_helpers_ == 0) ended_.notify_one();
  }
}

void Pool::take_share(const Work& work, int worker) {
  for (std::size_t index = next_++; index < count_; index = next_++) work(index, worker);
}

}  // namespace looplab
