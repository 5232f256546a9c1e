#include "app/ui/world/escape_marks.hpp"

#include <algorithm>

namespace looplab {
namespace {

constexpr std::size_t most_escape_marks = 1000;

}  // namespace

Pose EscapeMarks::Mark::pose_after(Seconds age, Vec2 gravity) const {
  const auto steps = static_cast<float>(age / escape.step_length);
  const auto seconds = static_cast<float>(age.count());
  const float turn =
      std::remainder(escape.after.angle - escape.before.angle, 2 * std::numbers::pi_v<float>);
  return {escape.after.position + (escape.after.position - escape.before.position) * steps +
              gravity * (seconds * seconds / 2),
          escape.after.angle + turn * steps};
}

EscapeMarks::EscapeMarks() { marks_.reserve(most_escape_marks); }

void EscapeMarks::on_escape(const Escape& escape) {
  if (!marks_.empty() && marks_.front().escape.epoch != escape.epoch) clear();
  if (marks_.size() < most_escape_marks) {
    marks_.push_back({.escape = escape});
  } else {
    marks_[next_++ % most_escape_marks] = {.escape = escape};
  }
}

void EscapeMarks::follow(const Snapshot& snapshot) {
  const Vec2 half = snapshot.bounds.outer_half();
  for (Mark& mark : marks_) {
    const Escape& escape = mark.escape;
    if (mark.simulated || escape.epoch != snapshot.epoch || escape.step > snapshot.step) continue;
    mark.simulated = snapshot.simulated -
                     snapshot.step_length * static_cast<double>(snapshot.step - escape.step);
    const Vec2 share{escape.place.x / half.x, escape.place.y / half.y};
    mark.on_wall = share * (1 / std::max({std::abs(share.x), std::abs(share.y), 1e-6F}));
  }
}

void EscapeMarks::clear() {
  marks_.clear();
  next_ = 0;
}

}  // namespace looplab
