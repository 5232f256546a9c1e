// The artificial work in frames and steps. On the real clock it is done and takes what it takes;
// on the virtual clock it is charged at a nominal price.
#pragma once

#include <stop_token>

#include "engine/loop/matrix_chain.hpp"
#include "engine/settings/settings.hpp"
#include "engine/time/probe.hpp"

namespace looplab {

/// What the published phone's frame rates imply.
inline constexpr Duration modelled_multiply{35};

/// Stands in for a game's logic. Main thread only.
class FrameLoad {
 public:
  FrameLoad(Clock& clock, Probe& probe) : clock_(clock), probe_(probe) {}

  void run(const Settings& settings);

 private:
  Clock& clock_;
  Probe& probe_;
  MatrixChain chain_;
};

/// Keeps the calling thread busy. Very long work is cut short by `stop`.
void stay_busy(Clock& clock, Duration work, const std::stop_token& stop);

}  // namespace looplab
