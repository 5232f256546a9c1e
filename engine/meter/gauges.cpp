#include "engine/meter/gauges.hpp"

namespace looplab {

InputLatencies::InputLatencies() {
  constexpr std::size_t usual_readings = 256;
  waiting_.reserve(usual_readings);
  answered_.reserve(usual_readings);
}

std::span<const InputLatency> InputLatencies::add(const FrameSample& frame) {
  if (frame.follows_hold) waiting_.clear();
  if (frame.input_read && waiting_.size() < most_waiting) {
    waiting_.push_back({frame.frame, *frame.input_read, frame.input_gap});
  } else if (frame.input_read) {
    ++lost_;
  }

  answered_.clear();
  for (const Reading& reading : waiting_) {
    const Duration latency = frame.shown() - reading.time;
    if (!frame.input_latency || latency < *frame.input_latency) break;
    answered_.push_back({reading.frame, latency, reading.gap});
  }
  waiting_.erase(waiting_.begin(), waiting_.begin() + std::ssize(answered_));

  if (frame.ends_readings) waiting_.clear();
  return answered_;
}

std::optional<std::int64_t> InputLatencies::first_waiting() const {
  return waiting_.empty() ? std::nullopt : std::optional(waiting_.front().frame);
}

}  // namespace looplab
