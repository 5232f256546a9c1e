// A Game that passes every call on to another. Load and timing derive from it, and override the
// calls that they add to, so that neither a loop nor a game has to know about them.
#pragma once

#include "engine/loop/game.hpp"

namespace looplab {

class GameWrapper : public Game {
 public:
  explicit GameWrapper(Game& game) : inner(game) {}

  bool read_input() override { return inner.read_input(); }
  void update() override { inner.update(); }
  void acquire() override { inner.acquire(); }
  void draw(Time moment) override { inner.draw(moment); }
  std::optional<Seconds> time_drawn() const override { return inner.time_drawn(); }
  void present() override { inner.present(); }

  void apply_input(Time now) override { inner.apply_input(now); }
  void step(Seconds dt) override { inner.step(dt); }
  void publish(Time ends_at) override { inner.publish(ends_at); }

  void update_serial() override { inner.update_serial(); }
  void update_share(int index, int shares) override { inner.update_share(index, shares); }
  void join(const std::function<bool(Time)>& done_by) override { inner.join(done_by); }

  void wait_for_input(Clock& clock, Time deadline) override {
    inner.wait_for_input(clock, deadline);
  }
  void thread_started(const std::stop_token& stop) override { inner.thread_started(stop); }
  void thread_failed(const std::exception_ptr& failure) override { inner.thread_failed(failure); }
  void thread_stopping() override { inner.thread_stopping(); }
  void thread_ended() override { inner.thread_ended(); }

 protected:
  Game& inner;
};

}  // namespace looplab
