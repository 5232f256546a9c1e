#include "app/ui/plots/timeline_panel.hpp"

#include <utility>

#include "app/ui/kit/plot.hpp"
#include "app/ui/kit/widgets.hpp"

namespace looplab {
namespace {

constexpr std::array<TextView, 4> length_names{"50 ms", "200 ms", "1 s", "5 s"};
constexpr std::array lengths_ms{50.0, 200.0, 1000.0, 5000.0};

Colour colour_of(Stage stage) {
  switch (stage) {
    case Stage::input:
      return palette::wall;
    case Stage::logic:
    case Stage::overload:
      return palette::logic;
    case Stage::spike:
      return palette::escape;
    case Stage::step:
    case Stage::physics:
      return palette::simulator;
    case Stage::ticks:
      return palette::text;
    case Stage::publish:
      return palette::touched;
    case Stage::wait:
    case Stage::join:
      return palette::warning;
    case Stage::draw:
    case Stage::present:
    case Stage::submit:
      return palette::main;
    case Stage::gpu:
      return palette::touched;
    case Stage::shown:
      return palette::muted;
    case Stage::discarded:
    case Stage::torn:
      return palette::escape;
    case Stage::terrain:
    case Stage::foam:
      return palette::teams[0];
    case Stage::idle:
      break;
  }
  return palette::control;
}

/// Stages that share a colour share a name.
Pen pen_of(Stage stage) {
  const std::string_view name =
      stage == Stage::logic || stage == Stage::overload ? "logic, overload"
      : stage == Stage::ticks                           ? "tick group"
      : stage == Stage::terrain || stage == Stage::foam
          ? "foam"
          : name_of({.stage = stage == Stage::present || stage == Stage::submit ? Stage::draw
                              : stage == Stage::join                            ? Stage::wait
                                                                                : stage});
  // "wait" is also a hand-off's name, which is not translated.
  return {translated(name == "wait" ? "waiting" : name), colour_of(stage), Stroke::block};
}

/// The GPU's and the display's lanes use two of the threads' colours again.
Pen legend_pen(Stage stage, const Settings& settings) {
  Pen pen = pen_of(stage);
  if (stage == Stage::publish && settings.has_render_queue()) pen.name = "publish, GPU";
  if (stage == Stage::spike && settings.display_hz > 0) {
    if (settings.swapchain == SwapchainKind::immediate) pen.name = "spike, torn";
    if (settings.swapchain == SwapchainKind::mailbox) pen.name = "spike, discarded";
  }
  return pen;
}

Pen arrow_pen(bool backward, bool repeated) {
  if (backward) return {"backward", palette::escape, Stroke::thin};
  if (repeated) return {"repeated", palette::warning, Stroke::thin};
  return {"snapshot to present", palette::muted, Stroke::thin};
}

/// These lie within another span, and are drawn over it.
bool is_nested(Stage stage) {
  return stage == Stage::publish || stage == Stage::spike || stage == Stage::ticks ||
         stage == Stage::terrain;
}

/// Calls `take(span, box)` for each span that is in view, in the order of drawing.
template <class Take>
void each_in_view(const TimelineLanes& lanes, const std::vector<Span>& spans, Take take) {
  for (const bool nested : {false, true}) {
    for (const Span& span : spans) {
      if (is_nested(span.stage) != nested || to_ms(span.end) < lanes.time_ms.low ||
          to_ms(span.begin) > lanes.time_ms.high)
        continue;
      const bool numbered = span.lane == Lane::worker || span.lane == Lane::job;
      const Rect* lane = lanes.find(span.lane, numbered ? span.worker : 0);
      if (lane == nullptr) continue;
      Rect box = *lane;
      box.min.x = std::max(lanes.x_of(span.begin), lanes.area.min.x);
      box.max.x = std::min(lanes.x_of(span.end), lanes.area.max.x);
      const bool waits =
          span.stage == Stage::idle || span.stage == Stage::wait || span.stage == Stage::join;
      if (box.width() < 1 && waits) continue;
      // The step keeps the upper part, however short it is.
      if (nested && span.stage != Stage::spike && span.stage != Stage::terrain && !numbered)
        box.cut_top(std::round(box.height() * 0.6F));
      take(span, box);
    }
  }
}

}  // namespace

TimelinePanel::TimelinePanel() {
  spans_.items.reserve(32'768);
  deliveries_.items.reserve(2048);
  journeys_.items.reserve(2048);
}

void TimelinePanel::clear() {
  spans_.items.clear();
  deliveries_.items.clear();
  journeys_.items.clear();
  spans_.next = deliveries_.next = journeys_.next = 0;
  frozen_ = false;
}

void TimelinePanel::on_span(const Span& span) {
  // The phases of an inline job are within a `terrain` span, and submission is most of `draw`.
  const bool inner = span.stage == Stage::physics || span.stage == Stage::submit ||
                     (span.stage == Stage::foam && span.lane != Lane::worker);
  if (frozen_ || inner) return;
  spans_.add(span);
  if (span.lane == Lane::worker) foam_workers_ = std::max<int>(foam_workers_, span.worker);
}

void TimelinePanel::on_frame(const FrameSample& frame, const Settings& settings) {
  if (frozen_) return;
  newest_ = frame.present;
  if (std::exchange(settings_, settings) != settings || settings.terrain == TerrainWay::on_owner)
    foam_workers_ = 0;
  if (!frame.snapshot_age) return;
  const Lane world = settings.steps_on_own_thread() ? Lane::simulator : Lane::main;
  if (frame.input_latency)
    journeys_.add({frame.shown() - *frame.input_latency, frame.route, frame.shown(), world});
  deliveries_.add(
      {frame.present - *frame.snapshot_age, frame.present, world, frame.repeated, frame.backward});
}

void TimelinePanel::show_controls(Ui& ui, Rect strip) {
  strip = strip.inset(0, ui.tight());
  const Rect chooser = strip.cut_right(ui.px(210), ui.gap());
  const std::size_t chosen = std::ranges::find(lengths_ms, length_ms_) - lengths_ms.begin();
  if (const auto clicked =
          segments(ui, chooser, "timeline span", length_names, chosen, TextStyle::small)) {
    length_ms_ = lengths_ms.at(*clicked);
  }
  ui.tooltip(chooser, "How much time the timeline shows; the wheel zooms too.");
  const Button freeze{
      "Freeze", "Hold the timeline, to drag it and hover over it. The world runs on.", Icon::pause};
  const Button thaw{"Go live", "Follow the run again.", Icon::play, {}, true};
  if (button(ui, strip.cut_right(ui.px(92), ui.pad()), frozen_ ? thaw : freeze)) frozen_ = !frozen_;
}

void TimelinePanel::pan_and_zoom(Ui& ui, Rect area) {
  const Hit hit = ui.hit("timeline", {}, area);
  const ImGuiIO& io = ImGui::GetIO();
  if (hit.held) {
    frozen_ = true;
    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left))
      end_ms_ -= length_ms_ * io.MouseDelta.x / area.width();
  }
  if (hit.hovered && io.MouseWheel != 0) {
    const double next = std::clamp(length_ms_ * std::pow(0.7, io.MouseWheel), 0.02, 5000.0);
    if (frozen_) end_ms_ += (next - length_ms_) * (area.max.x - ui.pointer().x) / area.width();
    length_ms_ = next;
  }
  if (const auto& pinch = hit.pinch) {
    const double next = std::clamp(length_ms_ / pinch->spread, 0.02, 5000.0);
    if (frozen_) {
      end_ms_ +=
          ((next - length_ms_) * (area.max.x - pinch->centre.x) - length_ms_ * pinch->shift.x) /
          area.width();
    }
    length_ms_ = next;
  }
  // A fifth of a second that scrolled by in real time would be a blur, so the live view jumps.
  constexpr double refresh_ms = 500;
  const double newest_ms = to_ms(newest_);
  if (!frozen_ && (newest_ms - end_ms_ > refresh_ms || length_ms_ >= 1000)) end_ms_ = newest_ms;
  end_ms_ = std::clamp(end_ms_, newest_ms - 10'000, newest_ms);
}

void TimelinePanel::draw_spans(Ui& ui) const {
  const Span* hovered = nullptr;
  each_in_view(lanes_, spans_.items, [&](const Span& span, Rect box) {
    // Even the shortest stage gets a line, and neighbours keep a gap.
    box.max.x = std::max(box.max.x - 1, box.min.x + 1);
    ui.fill(box, colour_of(span.stage));
    if (box.width() > ui.px(24) && box.height() >= ui.px(12) &&
        ui.text_width(translated(name_of(span)), TextStyle::small) + ui.tight() < box.width()) {
      ui.text(box, translated(name_of(span)), TextStyle::small,
              span.stage == Stage::idle ? palette::muted : palette::stage, Align::centre);
    }
    const bool shorter =
        hovered == nullptr || span.end - span.begin < hovered->end - hovered->begin;
    if (shorter && box.inset(-1, 0).contains(ui.pointer())) hovered = &span;
  });
  if (hovered == nullptr || !ui.hovering(lanes_.area)) return;
  ui.landmarks.state("hovered stage", name_of(*hovered));
  ui.callout(
      {Text("{}: {:.3f} ms", translated(name_of(*hovered)), to_ms(hovered->end - hovered->begin)),
       Text("from {:.4f} s", to_seconds(hovered->begin))});
}

void TimelinePanel::draw_deliveries(const Ui& ui) const {
  const TimelineLanes& lanes = lanes_;
  const Rect* simulator = lanes.find(Lane::simulator);
  if (simulator == nullptr) return;  // the workers have that room
  const float main_top = lanes.or_main(Lane::main).min.y;
  const float between = main_top - simulator->max.y;
  for (const Delivery& delivery : deliveries_.items) {
    if (to_ms(delivery.presented) < lanes.time_ms.low ||
        to_ms(delivery.published) > lanes.time_ms.high)
      continue;
    if (delivery.repeated && length_ms_ > 1500) continue;  // they would run into one block
    const Colour colour = arrow_pen(delivery.backward, delivery.repeated).colour;
    Vec2 from{lanes.x_of(delivery.published), main_top - between};
    const Vec2 to{lanes.x_of(delivery.presented), main_top};
    if (delivery.from == Lane::main) {  // an arch, as both ends are in one lane
      const Vec2 peak{(from.x + to.x) / 2, main_top - between / 2};
      ui.canvas().AddLine({from.x, main_top}, peak, colour);
      from = peak;
    }
    ui.canvas().AddLine(from, to, colour);
    if (length_ms_ > 1500) continue;  // the heads would run together
    const Vec2 back = (from - to) * (ui.px(7) / length(from - to));
    const Vec2 side = Vec2{back.y, -back.x} * 0.42F;
    const Vec2 tip = to + Vec2{0.5F, 0.5F};  // as AddLine shifts its ends
    ui.canvas().AddTriangleFilled(tip, tip + back - side, tip + back + side, colour);
  }
}

// Of those that are wholly in view: the one read nearest to the pointer, or else near the left.
const InputJourney* TimelinePanel::followed_input(const Ui& ui) const {
  const Rect& area = lanes_.area;
  const float wanted_x =
      frozen_ && ui.hovering(area) ? ui.pointer().x : area.min.x + area.width() / 8;
  const auto distance = [&](const InputJourney& each) {
    return std::abs(lanes_.x_of(each.read) - wanted_x);
  };
  const InputJourney* nearest = nullptr;
  for (const InputJourney& each : journeys_.items) {
    if (to_ms(each.read) < lanes_.time_ms.low || to_ms(each.shown) > lanes_.time_ms.high) continue;
    if (nearest == nullptr || distance(each) < distance(*nearest)) nearest = &each;
  }
  return nearest;
}

void TimelinePanel::draw_names(Ui& ui, Rect names) const {
  const auto workers = std::ranges::count_if(lanes_.strips(), &TimelineLanes::Strip::is_worker);
  std::optional<Rect> crowded;
  std::string listed;
  for (const TimelineLanes::Strip& strip : lanes_.strips()) {
    const Rect beside{{names.min.x, strip.rect.min.y}, {names.max.x, strip.rect.max.y}};
    const Text name = lanes_.name_of(strip);
    if (ui.landmarks.wanted()) listed.append(name.english()) += ';';
    if (!strip.is_worker()) {
      ui.text(beside, name, TextStyle::strong,
              strip.lane == Lane::main        ? palette::main
              : strip.lane == Lane::simulator ? palette::simulator
              : strip.lane == Lane::gpu       ? palette::touched
                                              : palette::accent);
    } else if (strip.rect.height() >= ui.px(11)) {
      ui.text(beside, name, TextStyle::small, palette::muted);
    } else {
      crowded = Rect{crowded.value_or(beside).min, beside.max};
    }
  }
  if (crowded) ui.text(*crowded, Text("{} workers", workers), TextStyle::small, palette::muted);
  ui.landmarks.state("lanes", listed);
}

void TimelinePanel::save(Ui& ui) const {
  Figure& figure =
      ui.figure_to_save.emplace(Figure{.title = Text("Timeline"),
                                       .x = scale_of(Axis::spanning(0, length_ms_, 8), "Time (ms)"),
                                       .y = {.name = Text("Thread")},
                                       .has_rows = true});
  const Rect& area = lanes_.area;
  const auto height_of = [&](float y) { return (area.max.y - y) / area.height(); };
  const auto ms_of = [&](Time time) { return to_ms(time) - lanes_.time_ms.low; };
  for (const TimelineLanes::Strip& strip : lanes_.strips())
    figure.y.ticks.push_back({height_of(strip.rect.centre().y), lanes_.name_of(strip)});

  each_in_view(lanes_, spans_.items, [&](const Span& span, Rect box) {
    figure.add(
        Figure::Form::boxes, pen_of(span.stage),
        {{ms_of(span.begin), height_of(box.min.y)}, {ms_of(span.end), height_of(box.max.y)}});
  });
  const float main_top = height_of(lanes_.or_main(Lane::main).min.y);
  for (const Delivery& delivery : deliveries_.items) {
    if (delivery.from == Lane::main || ms_of(delivery.published) < 0 ||
        ms_of(delivery.presented) > length_ms_)
      continue;
    figure.add(Figure::Form::segments, arrow_pen(delivery.backward, delivery.repeated),
               {{ms_of(delivery.published), height_of(lanes_.or_main(Lane::simulator).max.y)},
                {ms_of(delivery.presented), main_top}});
  }
  const InputJourney* journey = followed_input(ui);
  if (journey == nullptr) return;
  const std::array corners = journey->path(lanes_);
  const auto point_of = [&](Vec2 at) {
    return Point{length_ms_ * (at.x - area.min.x) / area.width(), height_of(at.y)};
  };
  for (std::size_t i = 1; i < corners.size(); ++i)
    figure.add(Figure::Form::segments, journey_pen(),
               {point_of(corners[i - 1]), point_of(corners[i])});
}

float TimelinePanel::height(const Ui& ui) const {
  return settings_.has_render_queue() ? ui.px(settings_.loop().has_workers ? 290 : 250) : 0;
}

void TimelinePanel::show(Ui& ui, Rect strip, Rect rect) {
  show_controls(ui, strip);
  ui.card(rect);
  rect = rect.inset(ui.px(10), ui.gap());
  Rect legend = rect.cut_top(ui.px(16), ui.gap());
  const bool saving =
      button(ui, legend.cut_left(ui.px(24), ui.gap()).inset(0, -ui.px(3)),
             {"Save the timeline", "Save this plot as an SVG or PNG file.", Icon::save});
  legend_entry(ui, legend, journey_pen());
  if (settings_.handoff == HandoffKind::swap) legend_entry(ui, legend, arrow_pen(true, false));
  if (!settings_.loop().has_workers) {  // its workers take the arrows' room
    legend_entry(ui, legend, arrow_pen(false, true));
    legend_entry(ui, legend, arrow_pen(false, false));
  }
  legend.cut_right(ui.pad());
  if (foam_workers_ > 0 || settings_.casters > 0) legend_entry(ui, legend, pen_of(Stage::foam));
  for (const Stage stage : {Stage::ticks, Stage::spike, Stage::wait, Stage::draw, Stage::publish,
                            Stage::step, Stage::overload, Stage::input})
    legend_entry(ui, legend, legend_pen(stage, settings_));
  const Rect names = rect.cut_left(ui.px(76));
  const Rect axis = rect.cut_bottom(ui.px(14), ui.tight());
  pan_and_zoom(ui, rect);
  lanes_.arrange(rect, {end_ms_ - length_ms_, end_ms_}, settings_, foam_workers_);
  draw_names(ui, names);
  if (!settings_.steps_on_own_thread() && !settings_.loop().has_workers && !frozen_) {
    ui.text(lanes_.or_main(Lane::simulator), "There is no simulator thread in single mode.",
            TextStyle::small, palette::muted, Align::centre);
  }
  const Axis ticks = Axis::spanning(0, length_ms_, static_cast<int>(rect.width() / ui.px(84)));
  for (int i = 0; i < ticks.tick_count(); ++i) {
    const float x =
        std::round(rect.min.x + rect.width() * static_cast<float>(ticks.share(ticks.tick(i))));
    const Text label("{:g} ms", ticks.tick(i));
    const float width = ui.text_width(label, TextStyle::small);
    const float left = std::min(x - width / 2, axis.max.x - width);
    ui.fill({{x, rect.min.y}, {x + 1, axis.min.y}}, palette::line);
    ui.text({{left, axis.min.y}, {left + width, axis.max.y}}, label, TextStyle::small,
            palette::muted);
  }
  {
    const Clip clip(ui, rect);
    draw_spans(ui);
    draw_deliveries(ui);
  }
  if (const InputJourney* journey = followed_input(ui)) journey->draw(ui, lanes_);
  if (saving) save(ui);

  ui.landmarks.state("frozen", frozen_ ? "yes" : "no");
}

}  // namespace looplab
