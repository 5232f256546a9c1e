// The patterns in a capture's frames that findings and the replay's settings rest on. Nothing here
// keeps more than a sample of the frames.
#pragma once

#include <span>

#include "engine/capture/capture.hpp"

namespace looplab::detail {

/// The frame times that the player saw: between changes of the picture if the file has those, and
/// otherwise between presents.
class SeenFrames {
 public:
  explicit SeenFrames(const Capture& capture) : capture_(capture) {}

  std::size_t size() const {
    return are_presents() ? capture_.frames.size() : capture_.shown.size();
  }
  double ms(std::size_t i) const {
    return are_presents() ? to_ms(capture_.frames[i].interval) : capture_.shown[i].interval_ms;
  }
  /// The index of the rendered frame.
  std::size_t frame(std::size_t i) const { return are_presents() ? i : capture_.shown[i].frame; }
  bool are_presents() const { return capture_.shown.empty(); }

 private:
  const Capture& capture_;
};

/// When each rendered frame ended, for indices that never go back.
class FrameEnds {
 public:
  explicit FrameEnds(const Capture& capture) : capture_(capture), time_(capture.start) {}

  double seconds(std::size_t frame) {
    if (capture_.is_sampled()) return to_seconds(capture_.start + capture_.sampled_at[frame]);
    for (; passed_ <= frame; ++passed_) time_ += capture_.frames[passed_].interval;
    return to_seconds(time_);
  }

 private:
  const Capture& capture_;
  Time time_;
  std::size_t passed_ = 0;
};

/// Rising indices below `count`: all, or `most` of them in runs that are spread over the whole.
std::vector<std::size_t> sample_of(std::size_t count, std::size_t most = 8000);

/// The value that this share of them is below; 0 for none.
double quantile(std::vector<double> values, double share);

/// Times that are whole multiples of one period.
struct Grid {
  double period_ms = 0;
  double tolerance_ms = 0;
  long usual = 1;  ///< the multiple of the median

  /// None if it lies between two.
  std::optional<long> multiple(double ms) const;
};

/// The coarsest that holds 85% of them, within that share of its period.
std::optional<Grid> grid_of(std::span<const double> ms, double tolerance);

/// The grid of the seen frames, if it can be that of a display's refreshes. With all frames on one
/// multiple, the true period may be a fraction of it.
std::optional<Grid> refresh_grid(const Capture& capture);

/// A frame rate that a limiter would explain: it holds for most of the capture.
struct SteadyRate {
  double fps = 0;         ///< 0 if there is none
  bool is_exact = false;  ///< even single frames keep to it, and it is a whole number
  bool is_flat = false;   ///< they keep to it more closely than any real work would
};
SteadyRate steady_rate(const Capture& capture);

/// Whether its logged time fills nine tenths of the mean frame.
bool is_processor_full(const Capture& capture);
/// Whether that time may be a frame limiter's sleep, which a tool outside the game counts as work.
bool may_hide_a_limiter(const Capture& capture);

/// Keeps at most `Finding::most_spots` of any number, spread over all of them.
class SpotList {
 public:
  void add(Point spot);
  std::vector<Point> take() { return std::move(spots_); }

 private:
  std::vector<Point> spots_;
  std::size_t seen_ = 0;
  std::size_t stride_ = 1;
};

// The findings, from uneven_frames.cpp and game_time.cpp.

std::optional<Finding> find_missed_refreshes(const Capture& capture);
/// Where refreshes are missed, three periods are no hitch.
std::optional<Finding> find_hitches(const Capture& capture, bool misses_refreshes);
/// As when the log has a running total, or seconds.
bool has_implausible_game_time(const Capture& capture);
/// A spiral, a wrong speed or judder; each would hide the next.
std::optional<Finding> find_fault_of_game_time(const Capture& capture);

}  // namespace looplab::detail
