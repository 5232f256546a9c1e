// Where a thread's time went, by the calls that a loop makes. The lines of engine/loop that make
// these calls are marked with their names in brackets.
#pragma once

#include <array>
#include <string_view>

#include "engine/time/time.hpp"

namespace looplab {

enum class LoopCall {
  // Of a loop, to its game, pacer and policy.
  wait_for_frame,
  read_input,
  update,
  apply_input,
  plan,
  step,
  publish,
  wait_for_input,
  acquire,
  draw,
  wait_for_refresh,
  present,
  update_serial,
  update_share,
  join,
  // Of the game, to its hand-off. They lie within `step`, `publish` and `acquire`.
  begin_step,
  begin_publish,
  end_publish,
  handoff_acquire,
};

inline constexpr std::array<std::string_view, 19> loop_call_names{"wait_for_frame",
                                                                  "read_input",
                                                                  "update",
                                                                  "apply_input",
                                                                  "plan",
                                                                  "step",
                                                                  "publish",
                                                                  "wait_for_input",
                                                                  "acquire",
                                                                  "draw",
                                                                  "wait_for_refresh",
                                                                  "present",
                                                                  "update_serial",
                                                                  "update_share",
                                                                  "join",
                                                                  "begin_step",
                                                                  "begin_publish",
                                                                  "end_publish",
                                                                  "handoff_acquire"};

struct CallTimes {
  Duration& operator[](LoopCall call) { return spent[static_cast<std::size_t>(call)]; }
  Duration operator[](LoopCall call) const { return spent[static_cast<std::size_t>(call)]; }

  std::array<Duration, loop_call_names.size()> spent{};
  Duration elapsed{};  ///< all the time that they were part of
};

}  // namespace looplab
