#include "app/ui/plots/latency_bar.hpp"

#include "app/ui/kit/plot.hpp"
#include "app/ui/kit/widgets.hpp"

namespace looplab {
namespace {

constexpr std::size_t latency_part_count = PressParts().size();

std::array<Pen, latency_part_count> latency_pens() {
  return {{{"Waiting to be read", palette::muted, Stroke::block},
           {"Waiting for a step", palette::simulator, Stroke::block},
           {"Processor", palette::logic, Stroke::block},
           {"Queue", palette::escape, Stroke::block},
           {"GPU", palette::touched, Stroke::block},
           {"Display", palette::main, Stroke::block}}};
}

double part_ms(const Figures& figures, std::size_t part) {
  return std::max(figures.press_parts_ms.at(part), 0.0);
}

TextView help_of(std::size_t part) {
  const Timing timing = part == 0 ? Timing::latency_read_wait : latency_part_timings.at(part - 1);
  return translated(timings.at(index_of(timing)).help);
}

/// In columns if each has room for its name, and otherwise in rows.
void list_latency_parts(Ui& ui, Rect rect, const Figures& figures, bool measured) {
  const bool rows = rect.height() >= ui.px(14) * latency_part_count;
  const float height = std::min(std::floor(rect.height() / latency_part_count), ui.px(20));
  for (std::size_t i = 0; i < latency_part_count; ++i) {
    const Pen pen = latency_pens().at(i);
    Rect cell = rows ? rect.cut_top(height) : rect.column(i, latency_part_count, ui.gap());
    ui.tooltip(cell, help_of(i));
    const Text value = measured ? Text("{:.1f} ms", part_ms(figures, i)) : Text("–");
    if (rows) {
      ui.flow(cell, value, TextStyle::body, palette::text, Align::right);
    } else {
      ui.text(cell.cut_bottom(std::round(cell.height() / 2)), value, TextStyle::strong, pen.colour);
    }
    ui.fill(Rect::around(cell.cut_left(ui.px(10), ui.px(5)).centre(), {ui.px(10), ui.px(10)}),
            pen.colour);
    const bool fits = ui.text_width(pen.name, TextStyle::small) <= cell.width();
    constexpr std::array<TextView, 2> short_names{"Read wait", "Step wait"};
    ui.text(cell, fits || i >= short_names.size() ? pen.name : short_names.at(i), TextStyle::small,
            palette::muted);
    ui.landmarks.state(Text("latency in {}", pen.name).english(), value.english());
  }
}

}  // namespace

void latency_bar(Ui& ui, Rect rect, const Figures& figures, double scale_ms) {
  const Spread& whole = figures.timings[Timing::press_latency];
  const Axis axis = Axis::up_to(std::max(whole.mean_ms, scale_ms) / 1.01, 20, 5);
  Rect head = rect.cut_top(ui.px(22), ui.tight());
  Figure* saved = nullptr;
  if (button(ui, head.cut_right(ui.px(24), ui.gap()),
             {"Save the latency bar", "Save this plot as an SVG or PNG file.", Icon::save})) {
    saved = &ui.figure_to_save.emplace(
        Figure{.title = Text("Press latency"), .x = scale_of(axis, "Time (ms)")});
  }
  const Text total = whole.count > 0 ? Text("{:.1f} ms", whole.mean_ms) : Text("–");
  ui.flow(head, total, TextStyle::title, palette::accent, Align::right);
  ui.text(head, "From a press to the screen", TextStyle::strong);
  ui.landmarks.state("latency", total.english());

  const bool tall = rect.height() > ui.px(130);
  const Rect bar = rect.cut_top(ui.px(tall ? 26 : 18), ui.px(tall ? 2 : 6));
  const auto x_of = [&](double ms) {
    return std::round(bar.min.x + bar.width() * static_cast<float>(std::min(axis.share(ms), 1.0)));
  };
  ui.fill(bar, palette::control);
  double from = 0;
  for (std::size_t i = 0; i < latency_part_count; ++i) {
    const double to = from + part_ms(figures, i);
    ui.fill({{x_of(from), bar.min.y}, {x_of(to), bar.max.y}}, latency_pens().at(i).colour);
    if (saved != nullptr)
      saved->add(Figure::Form::boxes, latency_pens().at(i), {{from, 0.7}, {to, 0.3}});
    from = to;
  }
  if (tall) {
    const Rect scale = rect.cut_top(ui.px(14), ui.tight());
    ui.text(scale, verbatim("0"), TextStyle::small, palette::muted);
    ui.text(scale, Text("{:g} ms", axis.high), TextStyle::small, palette::muted, Align::right);
  }
  list_latency_parts(ui, rect, figures, whole.count > 0);
}

}  // namespace looplab
