#include "app/ui/compare/loop_readouts.hpp"

#include "app/ui/kit/error_readings.hpp"
#include "app/ui/kit/plot.hpp"
#include "engine/core/wording.hpp"

namespace looplab {

void loop_readouts(Ui& ui, Rect rect, const ModelledLoop& loop) {
  const Row& row = loop.last_row();
  const SandboxFigures& figures = row.since_change;
  const auto number = [&](double value, int decimals) {
    return row.time > Time() ? Text("{:.{}f}", value, decimals) : Text("–");
  };

  const Rect errors = rect.cut_bottom(ui.px(18), ui.px(2));
  const Accuracy& accuracy = figures.accuracy;
  const auto readings =
      error_readings(accuracy.energy_change(), accuracy.joint_error_m(), accuracy.overlap_m());
  for (std::size_t i = 0; i < readings.size(); ++i) {
    Rect cell = errors.column(i, readings.size());
    ui.tooltip(cell, readings[i].help);
    ui.flow(cell, readings[i].short_label, TextStyle::small, palette::muted);
    const Text value = row.time > Time() ? readings[i].value : Text("–");
    ui.text(cell, value,
            ui.text_width(value, TextStyle::strong) <= cell.width() ? TextStyle::strong
                                                                    : TextStyle::small);
  }

  const Rect below = rect.cut_bottom(ui.px(18), ui.px(2));
  const auto mean = [&](std::size_t place, TextView label, double ms, TextView help) {
    Rect cell = below.column(place, 3, ui.tight());
    ui.tooltip(cell, help);
    ui.flow(cell, label, TextStyle::small, palette::muted);
    ui.text(cell, number(std::abs(ms) < 0.05 ? 0 : ms, std::abs(ms) < 10 ? 1 : 0),
            TextStyle::strong);
  };
  mean(0, "Judder, ms", figures.judder_ms,
       "How unevenly the picture moves. A wrong speed is no judder; it shows in × real time.");
  mean(1, "Latency, ms", figures.timings[Timing::press_latency].mean_ms,
       "The mean press latency: from a press at a random moment to showing its effect.");
  mean(2, "Lag, ms", figures.timings[Timing::picture_lag].mean_ms,
       "The mean picture lag: how long ago the world was as a frame shows it.");

  std::size_t next = 0;
  const auto figure = [&](TextView label, double value, int decimals, Colour colour,
                          TextView help) {
    Rect cell = rect.column(next++, 4, ui.tight());
    ui.tooltip(cell, help);
    ui.text(cell.cut_bottom(ui.px(16)), label, TextStyle::small, palette::muted);
    ui.text(cell, number(value, decimals), TextStyle::title, colour);
  };
  figure("Main FPS", figures.main_fps, 1, palette::main,
         "Frames presented each second, since the last change.");
  figure("Sim FPS", figures.sim_fps, 1, palette::simulator,
         "Physics steps taken each second, since the last change.");
  figure("× real time", figures.realtime_factor, 2, palette::accent,
         "Simulated time over the time that passed.");
  figure("Escapes", loop.picture().snapshot->census.escaped, 0, palette::escape,
         "Bodies that have tunnelled through a wall.");
}

std::optional<Text> swapchain_losses(const ModelledLoop& loop, const Settings& settings) {
  if (settings.display_hz <= 0) return std::nullopt;
  const SandboxFigures& figures = loop.last_row().since_change;
  if (settings.swapchain == SwapchainKind::immediate)
    return Text("{} torn", with_thousands(figures.torn_frames));
  if (settings.swapchain == SwapchainKind::mailbox)
    return Text("{} discarded", with_thousands(figures.discarded_frames));
  return std::nullopt;
}

double longest_advance_ms(const ModelledLoop& loop) {
  double top = 0;
  for (const auto& [shown, passed] : loop.advances())
    top = std::max({top, std::abs(to_ms(shown)), to_ms(passed)});
  return top;
}

void judder_plot(Ui& ui, Rect rect, const ModelledLoop& loop, TextView title, double top_ms) {
  const Pen passed_pen{"time passed", palette::main};
  const Pen moved{"world moved", palette::simulator, Stroke::block};
  const Pen went_back{"backward", palette::escape, Stroke::block};
  Rect head = rect.cut_top(ui.px(18), ui.tight());
  ui.flow(head, "Each frame, in ms", TextStyle::strong, palette::text);
  legend_entry(ui, head, passed_pen);
  legend_entry(ui, head, moved);

  const auto advances = loop.advances();

  const auto x_of = [&](std::size_t i) {
    return static_cast<double>(i) - static_cast<double>(advances.size());
  };
  constexpr double kept = ModelledLoop::advances_kept;
  Plot plot(ui, rect, title,
            {{-kept, 0, 10},
             "Frames",
             [](double frames) { return frames == 0 ? Text("now") : number_label(frames); }},
            {Axis::up_to(top_ms, 40, 4), "Time (ms)"});
  plot.show_button_only_on_hover();
  for (std::size_t i = 0; i < advances.size(); ++i) {
    const double shown = to_ms(advances[i].shown);
    plot.column(x_of(i) + 0.15, x_of(i) + 0.85, std::abs(shown), shown < 0 ? went_back : moved);
  }
  plot.curve(
      advances.size(),
      [&](std::size_t i) { return Point{x_of(i) + 0.5, to_ms(advances[i].passed)}; }, passed_pen);
}

}  // namespace looplab
