#include "app/ui/lessons/lesson_panel.hpp"

#include <algorithm>

#include "app/ui/kit/engine_labels.hpp"
#include "app/ui/kit/plot.hpp"
#include "app/ui/kit/setting_control.hpp"
#include "app/ui/kit/widgets.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

using Phase = LessonPlayer::Phase;

void prose(Ui& ui, Stack& stack, TextView text, Colour colour = palette::text,
           TextStyle style = TextStyle::body) {
  const float height = ui.paragraph_height(stack.row(0, 0).width(), text, style);
  ui.paragraph(stack.row(height, ui.px(10)), text, style, colour);
}

void ask(Ui& ui, Stack& stack, LessonPlayer& player, Origin origin) {
  const LessonStep& step = player.step();
  prose(ui, stack, text_from(origin, step.question));
  for (std::size_t i = 0; i < step.choices.size(); ++i) {
    const TextView choice = text_from(origin, step.choices[i]);
    const float height =
        ui.paragraph_height(stack.row(0, 0).width() - ui.px(46), choice, TextStyle::body);
    Rect box = stack.row(height + 2 * ui.gap(), ui.px(6));
    const Text number("{}", i + 1);
    const Hit hit = ui.hit("prediction", number.english(), box);
    ui.rounded(box, hit.hovered ? palette::hovered : palette::control);
    box = box.inset(ui.gap());
    ui.text(box.cut_left(ui.px(22), ui.gap()), number, TextStyle::strong, palette::text,
            Align::centre);
    ui.paragraph(box, choice, TextStyle::body, palette::text);
    const int digit = static_cast<int>(i);
    if (hit.clicked || ui.pressed(SDLK_1 + digit) || ui.pressed(SDLK_KP_1 + digit))
      player.predict(i);
  }
}

void offer_control(Ui& ui, Stack& stack, const LessonPlayer& player, Settings& wanted) {
  const auto& [setting, value] = player.step().change;
  const Rect top = stack.row(0, ui.gap());
  stack.indent(ui.gap());
  setting_control(ui, stack, *setting, wanted);
  stack.indent(-ui.gap());
  const Rect bottom = stack.row(0, ui.px(10));
  const bool waiting = player.phase() == Phase::change;
  ui.canvas().AddRect(top.min, bottom.max, waiting ? palette::warning : palette::line, ui.px(6), 0,
                      ui.px(waiting ? 3 : 1));

  // A slider that is let go near the value takes it.
  const double near = (setting->slider.high - setting->slider.low) * 0.04;
  if (waiting && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
      std::abs(setting->get(wanted) - value) <= near &&
      setting->get(wanted) != setting->get(player.step().settings)) {
    setting->set(wanted, value);
  }
}

void explain(Ui& ui, Stack& stack, const LessonPlayer& player, Origin origin) {
  const LessonStep& step = player.step();
  const auto guess = player.prediction();
  const TextView answer = text_from(origin, step.choices[step.answer]);
  if (guess && guess != step.answer)
    stack.paragraph(Text("You predicted: {}", text_from(origin, step.choices[*guess])));
  prose(ui, stack,
        !guess                 ? Text("The answer: {}", answer)
        : guess == step.answer ? Text("Right: {}", answer)
                               : Text("Not so. The answer: {}", answer),
        guess && guess != step.answer ? palette::escape : palette::touched, TextStyle::strong);
  const std::string explanation =
      with_numbers(ui.catalogue.translate(text_from(origin, step.explanation)), player.result());
  prose(ui, stack, verbatim(explanation));
  const auto miss = std::ranges::find_if_not(
      step.expected, [&](const Expectation& each) { return each.holds_for(player.result()); });
  if (miss != step.expected.end()) {
    stack.paragraph(Text("This run is unusual: {} should be {:g} to {:g}. Other programs may be "
                         "keeping the computer busy; R tries again.",
                         metric_label(*miss->metric), miss->range.low, miss->range.high),
                    palette::warning);
  } else {
    stack.paragraph(Text("Measured over {:g} s; the readouts go on.", to_seconds(step.measure)));
  }
  ui.landmarks.state("explanation", printable(explanation));
  ui.landmarks.state("as expected", miss == step.expected.end() ? "yes" : "no");
}

Colour colour_of(const Metric& metric) {
  if (metric.key == "main_fps") return palette::main;
  return metric.key == "sim_fps"   ? palette::simulator
         : metric.key == "escaped" ? palette::escape
                                   : palette::accent;
}

}  // namespace

void lesson_text(Ui& ui, Rect rect, LessonPlayer& player, Origin origin, bool paused,
                 Settings& wanted) {
  const LessonStep& step = player.step();
  Stack stack(ui, "lesson", rect, 0);
  if (ui.pressed(SDLK_HOME) || ui.pressed(SDLK_END))
    ImGui::SetScrollY(ImGui::GetScrollY() + rect.height() * (ui.pressed(SDLK_END) ? 0.8F : -0.8F));
  prose(ui, stack, text_from(origin, step.title), palette::text, TextStyle::title);
  if (player.phase() == Phase::predict) {
    ask(ui, stack, player, origin);
    return;
  }
  if (player.phase() == Phase::explain) {
    explain(ui, stack, player, origin);
  } else {
    prose(ui, stack, text_from(origin, step.question), palette::muted);
    if (const auto guess = player.prediction())
      prose(ui, stack, Text("You predict: {}", text_from(origin, step.choices[*guess])));
    const auto& [setting, value] = step.change;
    prose(ui, stack,
          player.phase() == Phase::measure
              ? Text(translated(paused ? "Paused. Space goes on measuring." : "Measuring…"))
              : Text("Now set {} to {}, or press Next.", translated(setting->label),
                     value_label(*setting, value)),
          palette::warning, TextStyle::strong);
  }
  offer_control(ui, stack, player, wanted);
  if (player.phase() != Phase::measure) return;
  Rect bar = stack.row(ui.px(8), 0);
  ui.rounded(bar, palette::control);
  ui.rounded(
      bar.cut_left(std::max(bar.width() * static_cast<float>(player.progress()), bar.height())),
      palette::accent);
}

void lesson_readouts(Ui& ui, Rect rect, const LessonPlayer& player) {
  constexpr double span_s = 20;
  const std::vector<Expectation>& expected = player.step().expected;
  const auto& readings = player.readings();
  const double end_s = std::max(readings.empty() ? 0 : readings.back().time_s, span_s);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Metric& metric = *expected[i].metric;
    Rect card = rect.column(i, expected.size(), ui.gap());
    ui.card(card);
    card = card.inset(ui.px(10), ui.px(6));
    const Text label = metric_label(metric);
    ui.text(card.cut_top(ui.px(18)), label,
            ui.text_width(label, TextStyle::strong) <= card.width() ? TextStyle::strong
                                                                    : TextStyle::small);
    Rect line = card.cut_top(ui.px(36));
    const Text now(
        verbatim(readings.empty() ? "–" : spoken_value(readings.back().values[i], metric)));
    ui.text(line, now, TextStyle::large, colour_of(metric));
    line.cut_left(ui.text_width(now, TextStyle::large), ui.gap());
    if (const auto before = player.before_change(metric)) {
      const Text was("was {}", spoken_value(*before, metric));
      ui.text(line, was, ui.text_width(was) <= line.width() ? TextStyle::body : TextStyle::small,
              palette::muted, Align::right);
    }

    double top = 0;
    double bottom = 0;
    for (const LessonPlayer::Reading& reading : readings) {
      if (reading.time_s < end_s - span_s) continue;
      top = std::max(top, reading.values[i]);
      bottom = std::min(bottom, reading.values[i]);
    }
    Axis values = Axis::up_to(top / 1.1,
                              metric.whole ? 3
                              : top > 0    ? 0.01
                                           : 1,
                              card.height() > ui.px(90) ? 3 : 2);
    values.high *= 1.12;
    if (bottom < 0) values = Axis::around(std::min(bottom, -0.01), top, 2);
    Plot plot(ui, card, Axis::spanning(end_s - span_s, end_s, 2), "s", values, number_label,
              labeller_for(metric));
    if (const auto changed = player.changed_at_s()) plot.marker(*changed, palette::muted);
    plot.curve(
        readings.size(),
        [&](std::size_t n) { return Point{readings[n].time_s, readings[n].values[i]}; },
        colour_of(metric));
  }
}

}  // namespace looplab
