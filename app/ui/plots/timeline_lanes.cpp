#include "app/ui/plots/timeline_lanes.hpp"

#include <algorithm>

namespace looplab {

void TimelineLanes::arrange(Rect within, Axis span_ms, const Settings& settings, int foam_workers) {
  area = within;
  time_ms = span_ms;
  loop_ = settings.loop();
  const bool jobs = loop_.has_workers;
  const int first_worker = settings.overlap ? 0 : 1;
  const int job_workers = jobs ? settings.job_cores() - 1 : 0;
  const int workers = foam_workers + 1 - first_worker + job_workers;
  float share =
      settings.has_render_queue() ? (workers > 2 ? 0.14F : 0.18F) : (workers > 2 ? 0.2F : 0.3F);
  if (jobs) {  // a few workers and the other lanes fill the room between them
    const float others = settings.has_render_queue() ? 3.4F : 1;
    share = std::max(share, 1 / (others + static_cast<float>(workers)));
  }
  const float height = std::round(within.height() * share);

  strips_.clear();
  Rect below = within.cut_bottom(settings.has_render_queue() ? std::round(height * 2.4F) : 0);
  const Rect main = within.cut_bottom(height, 1);
  if (!jobs) strips_.push_back({Lane::simulator, 0, within.cut_top(height, 3)});
  const float pitch = std::min(within.height() / static_cast<float>(std::max(workers, 1)),
                               height * (jobs ? 1 : 0.6F));
  // A job's workers belong with the main thread, and the others with the world's.
  float top = jobs ? within.max.y - pitch * static_cast<float>(workers) : within.min.y;
  const auto add_worker = [&](Lane lane, int worker) {
    const float y = std::round(std::exchange(top, top + pitch));
    const float thickness = std::max(std::floor(pitch) - 1, 1.0F);
    strips_.push_back({lane, worker, {{within.min.x, y}, {within.max.x, y + thickness}}});
  };
  for (int worker = first_worker; worker <= foam_workers; ++worker)
    add_worker(Lane::worker, worker);
  for (int worker = 1; worker <= job_workers; ++worker) add_worker(Lane::job, worker);
  strips_.push_back({Lane::main, 0, main});
  if (!settings.has_render_queue()) return;
  const Rect display = below.cut_bottom(height, std::round(height * 0.2F));
  strips_.push_back({Lane::gpu, 0, below.cut_bottom(height)});
  strips_.push_back({Lane::display, 0, display});
}

const Rect* TimelineLanes::find(Lane lane, int worker) const {
  const auto found = std::ranges::find_if(
      strips_, [&](const Strip& strip) { return strip.lane == lane && strip.worker == worker; });
  return found != strips_.end() ? &found->rect : nullptr;
}

const Rect& TimelineLanes::or_main(Lane lane) const {
  const Rect* own = find(lane);
  return own != nullptr ? *own : std::ranges::find(strips_, Lane::main, &Strip::lane)->rect;
}

Text TimelineLanes::name_of(const Strip& strip) const {
  switch (strip.lane) {
    case Lane::main:
      break;
    case Lane::simulator:
      return loop_.stepping == Stepping::game_thread ? Text("Game") : Text("Simulator");
    case Lane::worker:
      if (strip.worker == 0) return Text("Tick worker");
      return loop_.has_workers ? Text("Foam {}", strip.worker) : Text("Worker {}", strip.worker);
    case Lane::job:
      return Text("Worker {}", strip.worker);
    case Lane::gpu:
      return Text("GPU");
    case Lane::display:
      return Text("Display");
  }
  return Text("Main");
}

float TimelineLanes::x_of(Time time) const {
  const double share = std::clamp(time_ms.share(to_ms(time)), -5000.0, 5000.0);
  return area.min.x + area.width() * static_cast<float>(share);
}

// It runs along the upper part of each lane, which leaves the names of the stages clear.
std::array<Vec2, 8> InputJourney::path(const TimelineLanes& lanes) const {
  const auto at = [&](Time time, Lane lane) {
    const Rect& rect = lanes.or_main(lane);
    return Vec2{lanes.x_of(time), std::round(rect.min.y + rect.height() * 0.12F)};
  };
  return {at(read, Lane::main),
          at(route.step_began, world),
          at(route.published, world),
          at(route.fetched, Lane::main),
          at(route.submitted, Lane::main),
          at(route.gpu_began, Lane::gpu),
          at(route.gpu_ended, Lane::gpu),
          at(shown, Lane::display)};
}

void InputJourney::draw(Ui& ui, const TimelineLanes& lanes) const {
  const std::array corners = path(lanes);
  // A wider line of the ground's colour keeps it clear of whatever it crosses.
  for (const auto& [colour, width] : {std::pair<Colour, float>{palette::card, ui.stroke(4.5F)},
                                      {journey_pen().colour, ui.stroke(2)}}) {
    for (std::size_t i = 1; i < corners.size(); ++i)
      ui.canvas().AddLine(corners[i - 1], corners[i], colour, width);
    for (const Vec2 end : {corners.front(), corners.back()})
      ui.canvas().AddCircleFilled(end, width / 2 + ui.px(3), colour);
  }

  const Text label("input shown after {:.1f} ms", to_ms(shown - read));
  const Vec2 size{ui.text_width(label, TextStyle::small) + ui.pad(), ui.px(17)};
  const float beside = ui.px(10) + size.x / 2;
  const Vec2 end = corners.back();
  const bool fits_after = end.x + beside + size.x / 2 <= lanes.area.max.x;
  const Rect tag = Rect::around({end.x + (fits_after ? beside : -beside), end.y}, size);
  ui.rounded(tag, palette::text);
  ui.text(tag, label, TextStyle::small, palette::stage, Align::centre);
  ui.landmarks.state("followed input", label.english());
}

}  // namespace looplab
