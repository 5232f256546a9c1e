// Threads that do one piece of work in each frame, between `start` and `join`, and sleep for the
// rest of it. Made, used and destroyed on the main thread.
#pragma once

#include <vector>

#include "engine/loop/world_thread.hpp"
#include "engine/sync/fork_join.hpp"

namespace looplab {

/// One thread, which has the game's world for as long as this object lives.
class GameThread {
 public:
  GameThread(Game& game, Clock& clock, std::function<void()> work);
  GameThread(const GameThread&) = delete;
  GameThread& operator=(const GameThread&) = delete;
  ~GameThread() { turns_.close(); }

  void start() { turns_.fork(); }
  /// It passes on an exception from the work.
  void join();

 private:
  Game& game_;
  ForkJoin turns_;
  WorldThread thread_;
};

/// Threads numbered from 1 to `count`, which never touch the world.
class Workers {
 public:
  Workers(Game& game, Clock& clock, int count, const std::function<void(int worker)>& work);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers() { stop(); }

  void start() { turns_.fork(); }
  /// It passes on an exception from the work.
  void join();

 private:
  void stop();

  Game& game_;
  Clock& clock_;
  ForkJoin turns_;
  std::vector<std::jthread> threads_;
};

}  // namespace looplab
