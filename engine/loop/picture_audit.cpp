#include "engine/loop/picture_audit.hpp"

namespace looplab {

void PictureAudit::assess(const Picture& picture, std::span<const Snapshot> received,
                          FrameSample& frame) {
  const Stamp& stamp = picture.snapshot->stamp;
  const bool running = !stamp.paused && !paused_;
  frame.snapshot = stamp.sequence;

  for (const Snapshot& snapshot : received) {
    const std::int64_t gap = snapshot.stamp.sequence - newest_ - 1;
    if (running && gap > 0) frame.skipped += static_cast<int>(gap);
    newest_ = std::max(newest_, snapshot.stamp.sequence);
  }
  if (running) {
    frame.repeated = stamp.sequence == shown_;
    frame.backward = stamp.sequence < shown_;
    frame.snapshot_age = frame.present - stamp.published;
    frame.animation_error =
        std::chrono::abs(to_duration(picture.depicted() - depicted_) - frame.interval);
    if (stamp.input_read > input_read_) frame.input_latency = frame.present - stamp.input_read;
  }

  shown_ = stamp.sequence;
  depicted_ = picture.depicted();
  input_read_ = std::max(input_read_, stamp.input_read);
  paused_ = stamp.paused;
}

}  // namespace looplab
