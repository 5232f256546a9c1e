
#include <algorithm>

#include "app/ui/kit/widgets.hpp"
#include "app/ui/lessons/lesson_panel.hpp"
#include "engine/core/wording.hpp"
#include "engine/experiment/chart.hpp"

namespace looplab {
namespace {

Text measured_values(const StepAnswer& answer) {
  Text all;
  for (const auto& [key, value] : answer.measured) {
    const auto metric = std::ranges::find(all_metrics(), key, &Metric::key);
    if (metric == all_metrics().end()) continue;
    const Text one("{}: {}", metric_label(*metric), spoken_value(value, *metric));
    all = all.english().empty() ? one : Text("{}  ·  {}", all, one);
  }
  return all;
}

void sheet_step(Ui& ui, Stack& stack, const LessonStep& step, std::size_t index, Origin origin,
                SheetDraft& draft) {
  const auto line = [&](TextView text, Colour colour) {
    const float height = ui.paragraph_height(stack.row(0, 0).width(), text, TextStyle::body);
    ui.paragraph(stack.row(height, ui.px(2)), text, TextStyle::body, colour);
  };
  const StepAnswer& answer = draft.sheet().steps.at(index);
  stack.heading(Text("{}.  {}", index + 1, text_from(origin, step.title)));
  line(text_from(origin, step.question), palette::muted);
  if (answer.prediction)
    line(Text("You predicted: {}", text_from(origin, step.choices.at(*answer.prediction))),
         palette::text);
  if (answer.measured.empty()) {
    line("This step has not been measured yet.", palette::warning);
  } else {
    if (!answer.prediction) line("You made no prediction.", palette::muted);
    line(measured_values(answer), palette::text);
    if (answer.basis == "modelled") line("Modelled on the virtual clock.", palette::warning);
    if (answer.basis == "measured") line("Measured in real time.", palette::muted);
    if (answer.basis == "emulated") line("Measured with emulated hardware.", palette::muted);
  }
  if (!step.written_question.empty()) {
    line(text_from(origin, step.written_question), palette::muted);
    written_answer(ui, stack, draft, index);
  }
  stack.row(0, ui.pad());
}

}  // namespace

SheetRequest sheet_view(Ui& ui, Rect rect, const Lesson& lesson, Origin origin, SheetDraft& draft) {
  rect = Rect::around(rect.centre(), {std::min(rect.width(), ui.px(820)), rect.height()})
             .inset(ui.pad());
  ui.card(rect);
  Rect head = rect.cut_top(ui.px(48)).inset(ui.pad(), ui.gap());
  ui.flow(head, "Answer sheet", TextStyle::title, palette::text);
  ui.text(head, text_from(origin, lesson.title), TextStyle::body, palette::muted, Align::right);

  Rect line = rect.cut_top(ui.px(30), ui.pad()).inset(ui.pad(), 0);
  ui.flow(line, "Your name", TextStyle::body, palette::text);
  std::string name = draft.sheet().name;
  if (sentence_field(ui, line.cut_left(ui.px(300), ui.pad()), "name", name, max_name_bytes))
    draft.set_name(name);
  const bool named = !tidy(name).empty();
  if (!named)
    ui.text(line, "Type your name before you save the sheet.", TextStyle::small, palette::warning);

  Rect foot = rect.cut_bottom(ui.px(54)).inset(ui.pad());
  {
    Stack stack(ui, "sheet", rect, 0);
    for (std::size_t i = 0; i < lesson.steps.size(); ++i)
      sheet_step(ui, stack, lesson.steps[i], i, origin, draft);
  }
  SheetRequest request = ui.pressed(SDLK_ESCAPE) ? SheetRequest::close : SheetRequest::none;
  const Button save{
      "Save the sheet…", "Save it as one file, to hand in.", Icon::save, "Ctrl+S", true, named};
  if (button(ui, foot.cut_right(button_width(ui, save), ui.px(6)), save))
    request = SheetRequest::save;
  const Button back{"Back to the lesson", "Your answers are kept.", Icon::none, "Esc"};
  if (button(ui, foot.cut_right(button_width(ui, back)), back)) request = SheetRequest::close;
  const Button anew{"Start anew", "Clear the name and every answer, as for another student."};
  if (button(ui, foot.cut_left(button_width(ui, anew)), anew)) request = SheetRequest::start_anew;
  return request;
}

}  // namespace looplab
