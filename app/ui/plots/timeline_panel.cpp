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
      return palette::warning;
    case Stage::draw:
    case Stage::present:
      return palette::main;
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
          : name_of({.stage = stage == Stage::present ? Stage::draw : stage});
  return {translated(name), colour_of(stage), Stroke::block};
}

Pen arrow_pen(bool backward, bool repeated) {
  if (backward) return {"backward", palette::escape, Stroke::thin};
  if (repeated) return {"repeated", palette::warning, Stroke::thin};
  return {"snapshot to present", palette::muted, Stroke::thin};
}

Text worker_name(int worker) {
  return worker == 0 ? Text("Tick worker") : Text("Worker {}", worker);
}

/// These lie within another span, and are drawn over it.
bool is_nested(Stage stage) {
  return stage == Stage::publish || stage == Stage::spike || stage == Stage::ticks ||
         stage == Stage::terrain;
}

}  // namespace

struct TimelinePanel::Lanes {
  Rect area;
  Axis time_ms;
  float height;
  int first_worker;
  int workers;

  float x_of(Time time) const {
    return area.min.x + area.width() * static_cast<float>(
                                           std::clamp(time_ms.share(to_ms(time)), -5000.0, 5000.0));
  }
  /// The simulator is on top, so that the arrows point down.
  Rect of(Lane lane, int worker = 0) const {
    Rect all = area;
    if (lane == Lane::worker) {
      const float pitch =
          std::min((all.height() - 2 * height - 4) / static_cast<float>(std::max(workers, 1)),
                   height * 0.6F);
      all.cut_top(std::round(height + 3 + pitch * static_cast<float>(worker - first_worker)));
      return all.cut_top(std::max(std::floor(pitch) - 1, 1.0F));
    }
    return lane == Lane::simulator ? all.cut_top(height) : all.cut_bottom(height);
  }

  /// Calls `take(span, box)` for each span that is in view, in the order of drawing.
  template <class Take>
  void for_each(const std::vector<Span>& spans, Take take) const {
    for (const bool nested : {false, true}) {
      for (const Span& span : spans) {
        if (is_nested(span.stage) != nested || to_ms(span.end) < time_ms.low ||
            to_ms(span.begin) > time_ms.high)
          continue;
        const int worker = span.worker;
        if (span.lane == Lane::worker &&
            (worker < first_worker || worker >= first_worker + workers))
          continue;
        Rect box = of(span.lane, span.worker);
        box.min.x = std::max(x_of(span.begin), area.min.x);
        box.max.x = std::min(x_of(span.end), area.max.x);
        if (box.width() < 1 && (span.stage == Stage::idle || span.stage == Stage::wait)) continue;
        // The step keeps the upper part, however short it is.
        if (nested && span.stage != Stage::spike && span.stage != Stage::terrain &&
            span.lane != Lane::worker)
          box.cut_top(std::round(box.height() * 0.6F));
        take(span, box);
      }
    }
  }
};

TimelinePanel::TimelinePanel() {
  spans_.items.reserve(32'768);
  deliveries_.items.reserve(2048);
}

void TimelinePanel::clear() {
  spans_.items.clear();
  deliveries_.items.clear();
  spans_.next = deliveries_.next = 0;
  frozen_ = false;
}

void TimelinePanel::on_span(const Span& span) {
  // The phases of an inline job are within a `terrain` span.
  const bool inner =
      span.stage == Stage::physics || (span.stage == Stage::foam && span.lane != Lane::worker);
  if (frozen_ || inner) return;
  spans_.add(span);
  foam_workers_ = std::max<int>(foam_workers_, span.worker);
}

void TimelinePanel::on_frame(const FrameSample& frame, const Settings& settings) {
  if (frozen_) return;
  newest_ = frame.present;
  single_ = settings.mode == Mode::single;
  overlap_ = settings.overlap;
  if (std::exchange(settings_, settings) != settings || settings.terrain == TerrainWay::on_owner)
    foam_workers_ = 0;
  if (!frame.snapshot_age) return;
  deliveries_.add({frame.present - *frame.snapshot_age, frame.present,
                   single_ ? Lane::main : Lane::simulator, frame.repeated, frame.backward});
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
  // A fifth of a second that scrolled by in real time would be a blur, so the live view jumps.
  constexpr double refresh_ms = 500;
  const double newest_ms = to_ms(newest_);
  if (!frozen_ && (newest_ms - end_ms_ > refresh_ms || length_ms_ >= 1000)) end_ms_ = newest_ms;
  end_ms_ = std::clamp(end_ms_, newest_ms - 10'000, newest_ms);
}

void TimelinePanel::draw_spans(Ui& ui, const Lanes& lanes) const {
  const Span* hovered = nullptr;
  lanes.for_each(spans_.items, [&](const Span& span, Rect box) {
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
  if (hovered == nullptr || !ui.hovering(lanes.area)) return;
  ui.landmarks.state("hovered stage", name_of(*hovered));
  ui.callout(
      {Text("{}: {:.3f} ms", translated(name_of(*hovered)), to_ms(hovered->end - hovered->begin)),
       Text("from {:.4f} s", to_seconds(hovered->begin))});
}

void TimelinePanel::draw_deliveries(const Ui& ui, const Lanes& lanes) const {
  const float main_top = lanes.of(Lane::main).min.y;
  const float between = main_top - lanes.of(Lane::simulator).max.y;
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

void TimelinePanel::draw_names(const Ui& ui, Rect names, const Lanes& lanes) const {
  const auto beside = [&](Rect lane) {
    return Rect{{names.min.x, lane.min.y}, {names.max.x, lane.max.y}};
  };
  ui.text(beside(lanes.of(Lane::simulator)), "Simulator", TextStyle::strong, palette::simulator);
  ui.text(beside(lanes.of(Lane::main)), "Main", TextStyle::strong, palette::main);
  if (lanes.workers > 0 && lanes.of(Lane::worker).height() < ui.px(11)) {
    ui.text(names, Text("{} workers", lanes.workers), TextStyle::small, palette::muted);
    return;
  }
  for (int worker = lanes.first_worker; worker <= foam_workers_; ++worker) {
    ui.text(beside(lanes.of(Lane::worker, worker)), worker_name(worker), TextStyle::small,
            palette::muted);
  }
}

void TimelinePanel::save(Ui& ui, const Lanes& lanes) const {
  Figure& figure = begin_figure(ui, "Timeline", {Axis::spanning(0, length_ms_, 8), "Time (ms)"},
                                {{0, 1, 1}, "Thread"});
  const auto height_of = [&](float y) { return (lanes.area.max.y - y) / lanes.area.height(); };
  const auto ms_of = [&](Time time) { return to_ms(time) - lanes.time_ms.low; };
  const auto name_lane = [&](Rect lane, TextView name) {
    figure.y.ticks.push_back({height_of(lane.centre().y), ui.catalogue.translate(name)});
  };
  figure.y.ticks.clear();
  name_lane(lanes.of(Lane::simulator), "Simulator");
  name_lane(lanes.of(Lane::main), "Main");
  for (int worker = lanes.first_worker; worker <= foam_workers_; ++worker)
    name_lane(lanes.of(Lane::worker, worker), worker_name(worker));

  lanes.for_each(spans_.items, [&](const Span& span, Rect box) {
    add_to_figure(
        ui, figure, Figure::Form::boxes, pen_of(span.stage),
        {{ms_of(span.begin), height_of(box.min.y)}, {ms_of(span.end), height_of(box.max.y)}});
  });
  const float main_top = height_of(lanes.of(Lane::main).min.y);
  for (const Delivery& delivery : deliveries_.items) {
    if (delivery.from == Lane::main || ms_of(delivery.published) < 0 ||
        ms_of(delivery.presented) > length_ms_)
      continue;
    add_to_figure(ui, figure, Figure::Form::segments,
                  arrow_pen(delivery.backward, delivery.repeated),
                  {{ms_of(delivery.published), height_of(lanes.of(Lane::simulator).max.y)},
                   {ms_of(delivery.presented), main_top}});
  }
}

void TimelinePanel::show(Ui& ui, Rect strip, Rect rect) {
  show_controls(ui, strip);
  ui.card(rect);
  rect = rect.inset(ui.px(10), ui.gap());
  Rect legend = rect.cut_top(ui.px(16), ui.gap());
  const bool saving =
      button(ui, legend.cut_left(ui.px(24), ui.gap()).inset(0, -ui.px(3)),
             {"Save the timeline", "Save this plot as an SVG or PNG file.", Icon::save});
  legend_entry(ui, legend, arrow_pen(true, false));
  legend_entry(ui, legend, arrow_pen(false, true));
  legend_entry(ui, legend, arrow_pen(false, false));
  legend.cut_right(ui.pad());
  if (foam_workers_ > 0 || settings_.casters > 0) legend_entry(ui, legend, pen_of(Stage::foam));
  for (const Stage stage : {Stage::ticks, Stage::spike, Stage::wait, Stage::draw, Stage::publish,
                            Stage::step, Stage::overload, Stage::input})
    legend_entry(ui, legend, pen_of(stage));
  const Rect names = rect.cut_left(ui.px(76));
  const Rect axis = rect.cut_bottom(ui.px(14), ui.tight());
  pan_and_zoom(ui, rect);
  const int workers = foam_workers_ + (overlap_ ? 1 : 0);
  const Lanes lanes{rect,
                    {end_ms_ - length_ms_, end_ms_},
                    std::round(rect.height() * (workers > 2 ? 0.2F : 0.3F)),
                    overlap_ ? 0 : 1,
                    workers};
  draw_names(ui, {names.min, {names.max.x, rect.max.y}}, lanes);
  if (single_ && !frozen_) {
    ui.text(lanes.of(Lane::simulator), "There is no simulator thread in single mode.",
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
  const Clip clip(ui, rect);
  draw_spans(ui, lanes);
  draw_deliveries(ui, lanes);
  if (saving) save(ui, lanes);

  ui.landmarks.state("frozen", frozen_ ? "yes" : "no");
}

}  // namespace looplab
