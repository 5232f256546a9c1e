// What the plots and the walls remember of a run: the last hour, in bounded memory.
// Main thread only.
#pragma once

#include <deque>
#include <vector>

#include "app/platform/text.hpp"
#include "engine/metrics/observer.hpp"
#include "engine/scene/scene.hpp"

namespace looplab {

class History final : public Observer {
 public:
  struct Sample {
    double time_s = 0;
    double main_fps = 0;
    double slowest_fps = 0;  ///< the rate of the row's longest frame
    double sim_fps = 0;
    double realtime_factor = 0;
    double escaped = 0;
  };
  struct Marker {
    double time_s = 0;
    Text text;
  };
  struct WallMark {
    Escape escape;
    Vec2 on_wall;  ///< from -1 to 1, so that it stays on a wall that moves
  };

  explicit History(const Settings& settings);

  void on_row(const Row& row) override;
  void on_frame(const FrameSample& frame, const Settings& settings) override;
  void on_escape(const Escape& escape) override;

  /// The walls that new escapes are placed on.
  void set_bounds(const Bounds& bounds) { bounds_ = bounds; }
  /// A marker for something that is no setting, such as a reset.
  void mark(TextView text);

  std::size_t size() const { return samples_.size(); }
  /// 0 is the oldest.
  const Sample& operator[](std::size_t i) const { return samples_[(oldest_ + i) % size()]; }
  /// The first sample at or after that time, or `size()`.
  std::size_t first_at(double time_s) const;

  const Row& last_row() const { return last_row_; }
  const std::deque<Marker>& markers() const { return markers_; }
  /// Of the newest world that had any, in no order.
  const std::vector<WallMark>& wall_marks() const { return wall_marks_; }
  Time now() const { return now_; }

 private:
  std::vector<Sample> samples_;
  std::size_t oldest_ = 0;
  Row last_row_;
  Time now_{};

  std::deque<Marker> markers_;
  Settings settings_;
  Settings before_marker_;
  std::optional<Time> last_change_;

  Bounds bounds_;
  std::vector<WallMark> wall_marks_;
  std::size_t next_mark_ = 0;
};

}  // namespace looplab
