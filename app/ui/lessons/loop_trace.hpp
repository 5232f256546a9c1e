// The last few frames of the live run, with what a lesson's diagrams need of each.
// Main thread only.
#pragma once

#include <array>
#include <span>

#include "engine/metrics/observer.hpp"
#include "engine/sim/snapshot.hpp"

namespace looplab {

struct TracedFrame {
  std::int64_t number = 0;
  // The accumulator: before + added - steps x their length - dropped = left.
  double before_ms = 0;
  double added_ms = 0;
  int steps = 0;
  double dropped_ms = 0;
  double left_ms = 0;
  // The hand-off: the newest snapshot that any earlier frame drew, then those of the frame before
  // and of this one.
  std::int64_t newest_before = 0;
  std::int64_t last_snapshot = 0;
  std::int64_t snapshot = 0;
};

/// Frames that followed one another, with the same world and settings.
struct FrameRun {
  std::span<const TracedFrame> frames() const { return std::span(kept).first(count); }

  std::array<TracedFrame, 6> kept{};
  std::size_t count = 0;
  Settings settings;
};

class LoopTrace final : public Observer {
 public:
  /// Call it with the snapshot that a frame draws, before that frame is presented.
  void note_drawn(const Snapshot& snapshot);
  void on_step(const StepSample& /*step*/) override { ++steps_; }
  void on_frame(const FrameSample& frame, const Settings& settings) override;

  const FrameRun& newest() const { return run_; }

 private:
  struct Moment {
    Time read{};  ///< when the frame began
    Time due{};   ///< how far the world had come after it
    std::int64_t snapshot = 0;
  };

  FrameRun run_;
  std::optional<Moment> last_;
  std::optional<Time> due_;
  std::uint32_t epoch_ = 0;
  int steps_ = 0;
  std::int64_t newest_ = 0;
};

/// The three buffers of the `latest` or the `swap` hand-off, as the traced frames must have left
/// them. Each side trades its own buffer for the one in the middle. With `latest`, a frame does so
/// only if that one is unread.
struct BufferPlaces {
  enum Place : std::size_t { simulator, middle, main };
  enum class Move {
    publish,
    publish_over_unread,
    take,
    keep,
    take_back
  };  ///< the simulator's first
  struct Buffer {
    char letter = 'A';
    std::optional<std::int64_t> snapshot;  ///< none if it is from before these frames
  };

  /// After move `index`, counting each publish and each frame's reading. None past the last.
  static std::optional<BufferPlaces> after(const FrameRun& run, std::size_t index);

  std::array<Buffer, 3> buffers{{{'A', {}}, {'B', {}}, {'C', {}}}};
  bool unread = false;  ///< the one in the middle
  Move move = Move::keep;
};

}  // namespace looplab
