#include "app/ui/lessons/loop_trace.hpp"

#include <algorithm>
#include <utility>

namespace looplab {

void LoopTrace::note_drawn(const Snapshot& snapshot) {
  due_ = snapshot.stamp.due;
  if (std::exchange(epoch_, snapshot.epoch) != snapshot.epoch) last_.reset();
}

void LoopTrace::on_frame(const FrameSample& frame, const Settings& settings) {
  const int steps = std::exchange(steps_, 0);
  const std::optional<Time> due = std::exchange(due_, std::nullopt);
  const std::optional<Moment> last = std::exchange(last_, std::nullopt);
  const std::int64_t newest = std::exchange(newest_, std::max(newest_, frame.snapshot));
  const bool same = std::exchange(run_.settings, settings) == settings;
  if (!same || !last) run_.count = 0;
  if (!same || !due || !frame.input_read) return;
  last_ = {*frame.input_read, *due, frame.snapshot};
  if (!last) return;

  if (run_.count == run_.kept.size()) {
    std::ranges::rotate(run_.kept, run_.kept.begin() + 1);
    --run_.count;
  }
  // What the accumulator holds is how far the world is behind the clock.
  run_.kept.at(run_.count++) = {.number = frame.frame,
                                .before_ms = to_ms(last->read - last->due),
                                .added_ms = to_ms(*frame.input_read - last->read),
                                .steps = steps,
                                .dropped_ms = to_ms(*due - last->due) - steps * 1000 / settings.hz,
                                .left_ms = to_ms(*frame.input_read - *due),
                                .newest_before = newest,
                                .last_snapshot = last->snapshot,
                                .snapshot = frame.snapshot};
}

std::optional<BufferPlaces> BufferPlaces::after(const FrameRun& run, std::size_t index) {
  BufferPlaces places;
  auto& [writing, between, reading] = places.buffers;
  reading.snapshot = run.kept.front().last_snapshot;
  for (const TracedFrame& frame : run.frames()) {
    for (std::int64_t snapshot = frame.newest_before + 1; snapshot <= frame.snapshot; ++snapshot) {
      writing.snapshot = snapshot;
      std::swap(writing, between);
      places.move = std::exchange(places.unread, true) ? Move::publish_over_unread : Move::publish;
      if (index-- == 0) return places;
    }
    const bool checks_flag = run.settings.handoff != HandoffKind::swap;
    places.move = std::exchange(places.unread, false) ? Move::take
                  : checks_flag                       ? Move::keep
                                                      : Move::take_back;
    if (places.move != Move::keep) std::swap(between, reading);
    if (!reading.snapshot) reading.snapshot = frame.snapshot;
    if (index-- == 0) return places;
  }
  return std::nullopt;
}

}  // namespace looplab
