#include "app/ui/world/history.hpp"

#include <ranges>

#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

constexpr std::size_t most_samples = std::chrono::hours(1) / row_period;
constexpr std::size_t most_markers = 500;
constexpr std::size_t most_wall_marks = 1000;

}  // namespace

History::History(const Settings& settings) : settings_(settings) {
  samples_.reserve(most_samples);
  wall_marks_.reserve(most_wall_marks);
}

void History::on_row(const Row& row) {
  const Tally& frames = row.timings[Timing::frame];
  const Sample sample{to_seconds(row.time),
                      row.main_fps,
                      frames.max > Duration::zero() ? 1 / to_seconds(frames.max) : row.main_fps,
                      row.sim_fps,
                      row.realtime_factor,
                      static_cast<double>(row.census.escaped)};
  if (size() < most_samples) {
    samples_.push_back(sample);
  } else {
    samples_[oldest_] = sample;
    oldest_ = (oldest_ + 1) % size();
  }
  last_row_ = row;
}

void History::on_frame(const FrameSample& frame, const Settings& settings) {
  if (settings != settings_) {
    // A slider changes its setting in every frame, and should leave one marker.
    constexpr Duration same_gesture = std::chrono::milliseconds(600);
    if (!last_change_ || now_ - *last_change_ > same_gesture) {
      mark({});
      before_marker_ = settings_;
    }
    const std::string change = describe_changes(before_marker_, settings);
    markers_.back().text =
        Text(verbatim(change.empty() ? describe_changes(settings_, settings) : change));
    settings_ = settings;
    last_change_ = frame.present;
  }
  now_ = frame.present;
}

void History::mark(TextView text) {
  if (markers_.size() == most_markers) markers_.pop_front();
  markers_.push_back({to_seconds(now_), Text(text)});
  last_change_.reset();
}

void History::on_escape(const Escape& escape) {
  if (!wall_marks_.empty() && wall_marks_.front().escape.epoch != escape.epoch) {
    wall_marks_.clear();
    next_mark_ = 0;
  }
  const Vec2 share{escape.place.x / bounds_.outer_half().x,
                   escape.place.y / bounds_.outer_half().y};
  const WallMark mark{escape,
                      share * (1 / std::max({std::abs(share.x), std::abs(share.y), 1e-6F}))};
  if (wall_marks_.size() < most_wall_marks) {
    wall_marks_.push_back(mark);
  } else {
    wall_marks_[next_mark_++ % most_wall_marks] = mark;
  }
}

std::size_t History::first_at(double time_s) const {
  if (samples_.empty()) return 0;
  const double rows = std::ceil((time_s - (*this)[0].time_s) / to_seconds(row_period));
  return static_cast<std::size_t>(std::clamp(rows, 0.0, static_cast<double>(size())));
}

}  // namespace looplab
