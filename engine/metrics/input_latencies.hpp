// Follows each frame's reading of input until a frame is shown that answers it, by holding a step
// which saw it. With slow steps, one frame answers many readings.
#pragma once

#include <span>
#include <vector>

#include "engine/metrics/samples.hpp"

namespace looplab {

struct InputLatency {
  std::int64_t frame = 0;  ///< that read the input
  Duration latency{};
  Duration gap{};  ///< since the reading before
};

class InputLatencies {
 public:
  /// Readings that can wait at once. Any more are lost.
  static constexpr std::size_t most_waiting = 1 << 20;

  InputLatencies();

  /// Takes each frame in turn. Gives the readings that it answers, oldest first, until the next
  /// call.
  std::span<const InputLatency> add(const FrameSample& frame);
  void clear() { waiting_.clear(); }

  /// The first frame whose reading has no answer yet.
  std::optional<std::int64_t> first_waiting() const;
  std::int64_t lost() const { return lost_; }

 private:
  struct Reading {
    std::int64_t frame;
    Time time;
    Duration gap;
  };

  std::vector<Reading> waiting_;
  std::vector<InputLatency> answered_;
  std::int64_t lost_ = 0;
};

}  // namespace looplab
