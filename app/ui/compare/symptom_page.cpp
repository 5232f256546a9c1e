#include "app/ui/compare/symptom_page.hpp"

#include "app/platform/browser.hpp"
#include "app/ui/code/listing_view.hpp"
#include "app/ui/kit/toolbar.hpp"

namespace looplab {

void SymptomPage::open(const Symptom& symptom) {
  symptom_ = &symptom;
  level_ = 1;
  panes_.start(symptom.demonstration(level_), ask_user_);
  panes_.paused = false;
}

void SymptomPage::show(Ui& ui, const Layout& usual, std::vector<Action>& actions) {
  const Layout layout = usual.with_side_panel(
      ui, "symptom", std::min(ui.px(502), std::round(usual.body.width() / 2)), 0.62F);
  Rect stage = layout.page;
  Toolbar toolbar(ui, layout, actions);
  toolbar.transport(panes_.paused, "Pause, and go on by 1/60 s.");
  toolbar.timing_badge(panes_.comparison().settings(0));

  if (Rect column = layout.controls; column.width() > 0) {
    show_foot(ui, column.cut_bottom(ui.px(46)).inset(ui.pad(), ui.px(ui.compact() ? 5 : 8)),
              actions);
    ImGui::PushID(symptom_);  // each starts at its top
    {
      Stack stack(ui, "symptom", column);
      show_cause(ui, stack);
      show_fix(ui, stack);
    }
    ImGui::PopID();
  }
  for (const Action action : actions) panes_.perform(action);

  stage = stage.inset(ui.phone() ? ui.tight() : ui.gap());
  for (std::size_t i = 0; i < 2; ++i)
    show_pane(ui, stage.column(i, 2, ui.phone() ? ui.tight() : ui.gap()), i);
  panes_.advance(ui);
  status_bar(ui, layout,
             "Both games run on the same modelled computer, so you see the same on any machine.",
             {});
  ui.landmarks.state("symptom", symptom_->name);
}

void SymptomPage::show_pane(Ui& ui, Rect rect, std::size_t index) {
  const Colour colour = index == 0 ? palette::escape : palette::touched;
  const TextView verdict = index == 0 ? TextView("The fault") : TextView("The cure");
  const TextView title = translated(symptom_->loop_titles.at(index));
  ui.card(rect);
  Rect head =
      rect.cut_top(ui.px(ui.phone() ? 56 : 54)).inset(ui.px(ui.phone() ? 6 : 10), ui.tight());
  ui.text(head.cut_top(ui.px(ui.phone() ? 18 : 26)), verdict,
          ui.phone() ? TextStyle::strong : TextStyle::title, colour);
  ui.paragraph(
      head, title,
      ui.text_width(title) < head.width() && !ui.phone() ? TextStyle::body : TextStyle::small,
      palette::text);

  if (symptom_->shows_frames && rect.height() > ui.px(400))
    panes_.show_frames(ui, rect.cut_bottom(ui.px(160)).inset(ui.px(10), ui.gap()), index,
                       Text("{}: {}", verdict, title));
  std::vector<LoopPanes::Readout> readouts;
  readouts.reserve(symptom_->readouts.size());
  for (const auto& [metric, label] : symptom_->readouts)
    readouts.push_back({metric, Text(translated(label))});
  panes_.show_readouts(ui, rect, index, readouts, colour);
  panes_.place_world(ui, rect, index);
}

void SymptomPage::show_cause(Ui& ui, Stack& stack) {
  stack.prose(translated(symptom_->title), palette::text,
              ui.phone() ? TextStyle::strong : TextStyle::title);
  stack.prose(translated(symptom_->cause));

  Rect line = stack.row(ui.px(20), ui.tight());
  ui.flow(line, "worse →", TextStyle::small, palette::muted, Align::right);
  ui.text(line, translated(symptom_->control_label), TextStyle::strong);
  const Setting& control = *symptom_->control;
  std::vector<Text> values;
  for (const double value : symptom_->values) {
    const Text label("{} {}", control.display(value), translated(control.unit));
    values.push_back(label);
  }
  const std::vector<TextView> labels(values.begin(), values.end());
  const Rect place = stack.row(ui.control(30), ui.pad());
  ui.tooltip(place, "Both games get this. Further to the right, the fault is worse.");
  const std::size_t before = level_;
  level_ = segments(ui, place, "worse", labels, level_).value_or(level_);
  if (ui.pressed(SDLK_LEFT) && level_ > 0) --level_;
  if (ui.pressed(SDLK_RIGHT) && level_ + 1 < labels.size()) ++level_;
  if (level_ == before) return;
  panes_.start(symptom_->demonstration(level_), ask_user_);
  panes_.paused = false;
}

void SymptomPage::show_fix(Ui& ui, Stack& stack) {
  stack.divider();
  Rect line = stack.row(ui.control(28), ui.px(6));
  const Button copy{"Copy", "Put this code on the clipboard.", Icon::none, {}, true};
  const bool copied = button(ui, line.cut_right(std::max(button_width(ui, copy), ui.px(80))), copy);
  ui.text(line, "The fix for your game", TextStyle::strong);
  std::array<TextView, fix_targets.size()> targets;
  std::ranges::transform(fix_targets, targets.begin(), verbatim);
  target_ =
      segments(ui, stack.row(ui.control(28), ui.gap()), "fix", targets, target_).value_or(target_);

  const std::string_view code = symptom_->fixes.at(target_);
  if (copied) ui.copy_code(std::string(code));
  const Rect top = stack.row(0, ui.gap());
  stack.indent(ui.gap());
  listing_view(ui, stack, make_listing(symptom_->name, code));
  stack.indent(-ui.gap());
  const Rect bottom = stack.row(ui.gap(), ui.px(6));
  ui.canvas().AddRect(top.min, bottom.max, palette::hovered, ui.px(5));
  if (target_ >= tested_fix_targets)
    stack.paragraph("This follows the engine's manual, but was not run in it.");
}

void SymptomPage::show_foot(Ui& ui, Rect foot, std::vector<Action>& actions) {
  const Button back{"All symptoms", "Go back to the list.", Icon::none, "Esc"};
  if (button(ui, foot.cut_left(button_width(ui, back), ui.px(6)), back) || ui.pressed(SDLK_ESCAPE))
    actions.push_back(Action::show_lessons);
  const Text label("Lesson {}", symptom_->lesson);
  const Button lesson{label, "Learn more about this, step by step."};
  if (button(ui, foot.cut_right(button_width(ui, lesson), ui.px(6)), lesson))
    lesson_ = symptom_->lesson;
  const Button link{"Copy link", "Copy a link that opens this symptom."};
  if (browser() != nullptr && button_width(ui, link) <= foot.width())
    action_button(ui, foot.cut_right(button_width(ui, link)), link, Action::copy_link, actions);
}

}  // namespace looplab
