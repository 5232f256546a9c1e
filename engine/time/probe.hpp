// Times the stages of a frame or a step. A probe belongs to one thread at a time.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

#include "engine/time/clock.hpp"

namespace looplab {

enum class Lane : std::uint8_t {
  main,
  simulator,  ///< the thread that has the world: also a pipelined loop's game thread
  worker,     ///< of ticks or foam
  job,        ///< a worker of the jobs loop
  gpu,        ///< emulated
  display,    ///< emulated
};

enum class Stage : std::uint8_t {
  idle,      ///< waiting for the frame cap or the next step
  input,     ///< reading events
  logic,     ///< the frame cost
  overload,  ///< the matrix multiplies
  step,      ///< a whole step; holds `physics` and `publish`
  physics,   ///< inside the physics engine
  publish,   ///< writing a snapshot
  wait,      ///< blocked by the hand-off
  draw,
  present,
  spike,    ///< an occasional load, in a frame or within a step
  ticks,    ///< one tick group, within a step
  terrain,  ///< the foam's work on the world's thread, within a step
  foam,     ///< one phase of a foam job
  submit,   ///< the render cost, within `draw`
  join,     ///< waiting for the game thread or the workers
  gpu,
  discarded,  ///< the GPU's work on a frame that was never shown
  shown,      ///< a frame is on the screen
  torn,       ///< likewise, and it came in the middle of a refresh
};
inline constexpr std::array<std::string_view, 20> stage_names{
    "idle",   "input", "logic",   "overload",  "step",  "physics", "publish",
    "wait",   "draw",  "present", "spike",     "ticks", "terrain", "foam",
    "submit", "join",  "gpu",     "discarded", "shown", "torn"};

struct Span {
  Time begin{};
  Time end{};
  Stage stage = Stage::idle;
  Lane lane = Lane::main;
  std::uint8_t part = 0;    ///< for `ticks`, which group; for `foam`, which phase
  std::uint8_t worker = 0;  ///< from 1; in the worker lane, 0 runs ticks
};

class Probe {
 public:
  /// Reports one span when it goes out of scope.
  class [[nodiscard]] Scope {
   public:
    Scope(Probe& probe, Stage stage) : probe_(probe), stage_(stage), begin_(probe.now()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { probe_.report(stage_, begin_, probe_.now()); }

   private:
    Probe& probe_;
    Stage stage_;
    Time begin_;
  };

  /// A probe that measures nothing.
  Probe() = default;
  Probe(const Clock& clock, std::function<void(const Span&)> sink)
      : clock_(&clock), sink_(std::move(sink)) {}

  Scope time(Stage stage) { return {*this, stage}; }

  void report(Stage stage, Time begin, Time end) { report({begin, end, stage, lane_}); }
  void report(const Span& span) {
    if (sink_) sink_(span);
  }

  /// Any thread that works for the owner may ask.
  Time now() const { return clock_ != nullptr ? clock_->now() : Time(); }

  Lane lane() const { return lane_; }
  void set_lane(Lane lane) { lane_ = lane; }

 private:
  const Clock* clock_ = nullptr;
  std::function<void(const Span&)> sink_;
  Lane lane_ = Lane::main;
};

}  // namespace looplab
