// Lends a game's world to a second thread, for as long as this object lives.
// Made and destroyed on the main thread.
#pragma once

#include "engine/loop/game.hpp"

namespace looplab {

class WorldThread {
 public:
  /// `body` should return soon after its token is set. It must sleep only in
  /// `Game::wait_for_input`, from which it can be woken, or where its owner wakes it first.
  WorldThread(Game& game, Clock& clock, std::function<void(const std::stop_token&)> body);
  WorldThread(const WorldThread&) = delete;
  WorldThread& operator=(const WorldThread&) = delete;
  /// Unless it was joined: sets the token, which also lets the game cut its work short, and joins.
  ~WorldThread();

  /// Waits until `body` has finished in its own time, and takes the world back.
  void join();
  /// Sets the token. False if `body` is still running at `deadline`.
  bool stop_by(Time deadline);

 private:
  Game& game_;
  Clock& clock_;
  std::mutex mutex_;
  Condition ended_;
  bool has_ended_ = false;
  std::jthread thread_;
};

}  // namespace looplab
