// Runs one loop at a time, and lets another take over in the middle of a frame.
//
// The user chooses a loop while a frame reads its input, and the rest of that frame should already
// be the new loop's. So the old loop is told to leave the frame. The new one then starts it again,
// and finds that its waiting and its input are already done. Main thread only.
#pragma once

#include <functional>
#include <memory>

#include "engine/core/error.hpp"
#include "engine/loop/game_wrapper.hpp"
#include "engine/loop/loop.hpp"

namespace looplab::detail {

class LoopSwitch final : private GameWrapper, private FramePacer {
 public:
  /// `keep_loop` is asked after each frame's input. If it says no, `change_loop` is called, and
  /// must `stop` and `start`.
  LoopSwitch(const LoopParts& parts, std::function<bool()> keep_loop,
             std::function<void()> change_loop)
      : GameWrapper(parts.game),
        parts_(parts),
        keep_loop_(std::move(keep_loop)),
        change_loop_(std::move(change_loop)) {}

  /// `threaded` says whether the loop is to step on a second thread.
  void start(const MakeLoop& make, bool threaded) {
    threaded_ = threaded;
    loop_ = make({*this, parts_.timestep, *this, parts_.clock});
  }
  bool stop_by(Time deadline) { return !loop_ || loop_->stop_by(deadline); }
  void stop() { loop_.reset(); }

  /// Throws `bad_value` for a mistake in a program's own loop.
  void frame() {
    presented_ = leaving_ = resuming_ = false;
    running().frame();
    if (leaving_) change_loop_();
    if (leaving_ && !presented_) {
      resuming_ = true;
      running().frame();
    }
    if (!presented_) throw mistake("the loop's frame ended without calling Game::present");
  }

 private:
  static Error mistake(const char* what) { return {ErrorCode::bad_value, what}; }

  Loop& running() {
    if (!loop_) throw mistake("there is no loop to run: none was made, or the run has finished");
    return *loop_;
  }

  Time wait_for_frame() override {
    if (!resuming_) began_ = parts_.pacer.wait_for_frame();
    return began_;
  }
  Time next_refresh() const override { return parts_.pacer.next_refresh(); }
  void wait_for_refresh() override { parts_.pacer.wait_for_refresh(); }

  bool read_input() override {
    if (resuming_) return true;
    inner.read_input();
    leaving_ = !keep_loop_();
    return !leaving_;
  }
  void step(Seconds dt) override {
    if (threaded_ == (std::this_thread::get_id() == main_thread_)) {
      throw mistake(threaded_ ? "the loop steps on the main thread, so the mode must be single or "
                                "jobs, or its Stepping in_frame"
                              : "the loop steps on a second thread, so the mode must be multi or "
                                "pipelined, or its Stepping say so");
    }
    inner.step(dt);
  }
  void present() override {
    presented_ = true;
    inner.present();
  }

  LoopParts parts_;
  std::function<bool()> keep_loop_;
  std::function<void()> change_loop_;
  std::thread::id main_thread_ = std::this_thread::get_id();
  bool threaded_ = false;
  Time began_{};
  bool leaving_ = false;
  bool resuming_ = false;
  bool presented_ = false;
  std::unique_ptr<Loop> loop_;  // last, so that its thread stops first
};

}  // namespace looplab::detail
