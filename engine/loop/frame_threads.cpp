#include "engine/loop/frame_threads.hpp"

namespace looplab {

GameThread::GameThread(Game& game, Clock& clock, std::function<void()> work)
    : game_(game),
      turns_(clock, 1),
      thread_(game, clock,
              [this, work = std::move(work)](const std::stop_token&) { turns_.serve(work); }) {}

void GameThread::join() {
  game_.join([this](Time deadline) { return turns_.done_by(deadline); });
}

Workers::Workers(Game& game, Clock& clock, int count, const std::function<void(int)>& work)
    : game_(game), clock_(clock), turns_(clock, count) {
  try {
    for (int worker = 1; worker <= count; ++worker) {
      threads_.push_back(clock.start_thread(
          [this, work, worker](const std::stop_token&) { turns_.serve([&] { work(worker); }); }));
    }
  } catch (...) {
    stop();  // the system has refused a thread, and the others would wait for ever
    throw;
  }
}

void Workers::join() {
  game_.join([this](Time deadline) { return turns_.done_by(deadline); });
}

void Workers::stop() {
  turns_.close();
  for (std::jthread& thread : threads_) clock_.join(thread);
}

}  // namespace looplab
