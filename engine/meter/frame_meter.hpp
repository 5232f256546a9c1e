// Measures any game loop. One call in each frame is enough for the rate, the lows and the stutter:
//
//   looplab::FrameMeter meter("frames.csv");
//   while (playing) {
//     update(); draw(); present();
//     meter.frame();
//   }
//
// Further marks give the rest. A mark only notes the time, and a thread of the meter's own adds
// them up and writes the file. For a `Game` under one of our loops, TimedGame needs no marks.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "engine/meter/metrics.hpp"
#include "engine/time/clock.hpp"

namespace looplab {

/// A figure that the marks cannot give is absent. docs/metrics.md defines each.
struct FrameReport {
  std::string_view basis;  ///< "measured", or on the virtual clock "modelled"
  std::int64_t frames = 0;
  double wall_s = 0;
  std::optional<double> fps;
  std::optional<double> low_1_fps;
  std::optional<double> low_01_fps;
  std::optional<double> stutter_share;
  std::optional<double> steps_per_s;
  std::optional<double> realtime_factor;
  std::optional<double> judder_ms;
  PerTiming<std::optional<Spread>> timings{};
  std::int64_t lost_marks = 0;  ///< they came too fast; the frames around them are left out

  /// A few lines for a terminal.
  std::string text() const;
};

class FrameMeter {
 public:
  /// Marks that can wait at once for the meter's thread.
  static constexpr std::size_t most_marks = 1 << 16;

  /// Writes a row for each frame to `csv`, unless that is empty. It replaces the file. Throws
  /// `bad_path`.
  explicit FrameMeter(const std::filesystem::path& csv = {});
  /// The same on that clock, which must outlive it.
  FrameMeter(const std::filesystem::path& csv, Clock& clock);
  /// Does `finish`, and prints any failure to standard error.
  ~FrameMeter();

  // The marks. Any thread may make them. On a real clock they never allocate, lock or wait.

  /// Just after each present. The first call only starts the timing.
  void frame();
  /// Just after the game has read its input. With the step marks, it gives the latency.
  void input();
  /// Before a step acts on the input. It gives the step time, and latency and lag need it.
  void step_began();
  /// After the step, which has brought the world to that game time (not its `dt`). It gives the
  /// rate of steps and the real-time factor.
  void step_ended(Seconds game_time);
  /// The game time that this frame's picture shows, after any interpolation. It gives the judder,
  /// and with the step marks the lag. If steps run on another thread, latency needs it too.
  void drawn(Seconds game_time);
  /// The frame under way is not to count, as in a pause, while loading, or if the game time jumps.
  void leave_out();

  /// The figures so far. Any thread may ask, and it does not wait for the disk.
  FrameReport report();
  /// Completes the file. Later marks are ignored. Throws `write_failed`.
  void finish();

 private:
  friend class TimedGame;
  class Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace looplab
