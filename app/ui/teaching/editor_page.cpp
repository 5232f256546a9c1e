#include "app/ui/teaching/editor_page.hpp"

#include "app/ui/kit/toolbar.hpp"
#include "app/ui/lessons/homework_files.hpp"
#include "engine/experiment/chart.hpp"

namespace looplab {
namespace {

/// The preview steps on the window's own thread.
bool is_light_enough(const LessonStep& step, const Settings& after) {
  constexpr int most_bodies = 2000;
  return std::ssize(step.scene->bodies) +
             (step.scene->crowd ? std::max(step.settings.objects, after.objects) : 0) <=
         most_bodies;
}

/// Cuts its room off the bottom of `stage`.
void show_needs(Ui& ui, Rect& stage, const LessonStep& step) {
  const std::vector<Text> needs = needs_of(step);
  ui.landmarks.state("needs", std::to_string(needs.size()));
  const std::size_t shown = std::min<std::size_t>(needs.size(), ui.compact() ? 1 : 6);
  Rect card = stage.cut_bottom(ui.px(ui.compact() ? 42 : 150), ui.tight());
  ui.card(card);
  card = card.inset(ui.px(10), ui.px(6));
  const TextView done = "This step is ready to try.";
  if (ui.compact()) {
    ui.paragraph(card, needs.empty() ? done : TextView(needs.front()), TextStyle::small,
                 needs.empty() ? palette::touched : palette::warning);
    return;
  }
  ui.text(card.cut_top(ui.px(22)), needs.empty() ? done : TextView("Still to do in this step"),
          TextStyle::strong, needs.empty() ? palette::touched : palette::warning);
  for (std::size_t i = 0; i < shown; ++i) ui.text(card.cut_top(ui.px(19)), needs[i]);
}

}  // namespace

void EditorPage::begin_new(const Catalogue& catalogue) {
  file_.begin({.title = catalogue.translate("My lesson"),
               .steps = {blank_step(sandbox_.shared_scene(), panels_.own_settings())}});
}

void EditorPage::begin_copy(const Catalogue& catalogue, Lesson lesson, Origin origin) {
  const auto translate = [&](std::string& text) {
    text = catalogue.translate(text_from(origin, text));
  };
  translate(lesson.summary);
  for (LessonStep& step : lesson.steps) {
    for (std::string* text :
         {&step.title, &step.intro, &step.question, &step.explanation, &step.written_question})
      translate(*text);
    std::ranges::for_each(step.choices, translate);
  }
  lesson.title = catalogue.translate(Text("{} (copy)", text_from(origin, lesson.title)));
  file_.begin(lesson);
}

void EditorPage::start_at_top() {
  shows_heading_ = true;
  form_.part = StepForm::set_up;
  panes_.paused = false;
}

// The model

const EditorPage::Model* EditorPage::model_for(const LessonStep& step) const {
  const auto found =
      std::ranges::find_if(models_, [&](const Model& model) { return model.step.runs_like(step); });
  return found != models_.end() ? &*found : nullptr;
}

// The selected step comes first, and then any other that has no ranges yet.
void EditorPage::serve_models(LessonDraft& draft) {
  if (modelling_.ready()) {
    if (models_.size() > 2 * most_lesson_steps) models_.pop_front();
    if (const auto result = modelling_.take()) models_.push_back({being_modelled_, *result});
  }
  const LessonStep* wanted = nullptr;
  for (const LessonStep& step : draft.lesson().steps) {
    if (const Model* model = model_for(step)) {
      draft.propose_ranges(model->step, model->result);
    } else if (&step == &draft.step() ? has_change(step)
                                      : wanted == nullptr && awaits_ranges(step)) {
      wanted = &step;
    }
  }
  if (wanted == nullptr || !wanted->runs_like(being_modelled_)) modelling_ = {};
  if (wanted == nullptr || modelling_.running() || ImGui::IsAnyMouseDown()) return;

  being_modelled_ = *wanted;
  modelling_ = background_.start(
      Background::Start::now,
      [step = *wanted](const std::stop_token& stop) -> std::optional<RunResult> {
        try {
          const auto record = model_of(step, [&] { return stop.stop_requested(); });
          return record ? std::optional(record->result) : std::nullopt;
        } catch (const Error&) {  // its world broke down
          return RunResult{.values = std::vector(all_metrics().size(), no_value)};
        }
      });
}

// The page

void EditorPage::show(Ui& ui, const Layout& layout, std::vector<Action>& actions) {
  if (!file_.draft) return;
  LessonDraft& draft = *file_.draft;
  if (!ImGui::IsAnyItemActive() || ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    draft.end_gesture();
  serve_models(draft);

  Toolbar toolbar(ui, layout, actions);
  toolbar.right(
      {"Save the lesson", "Save it as a file, with its answers.", Icon::save, {}, file_.unsaved()},
      Action::save_scene);
  toolbar.right({"Handout…", "Save a copy for students, without the answers."},
                Action::save_handout);
  if (!ui.phone()) toolbar.play_or_pause(panes_.paused, "Resume");

  const Layout parts = layout.with_side_panel(
      ui, "lesson editor", std::min(ui.px(512), std::round(layout.body.width() * 0.56F)), 0.68F);
  if (Rect column = parts.controls; column.width() > 0) {
    Rect foot = column.cut_bottom(ui.px(46)).inset(ui.pad(), ui.px(ui.compact() ? 5 : 8));
    show_column(ui, column, draft);
    const Button back{"All lessons", "Go back to the list. This lesson stays here as it is."};
    action_button(ui, foot.cut_left(button_width(ui, back)), back, Action::show_lessons, actions);
    const Button try_it{"Try this step", "Play it as a student would.", Icon::play, {}, true};
    if (button(ui, foot.cut_right(button_width(ui, try_it)), try_it)) try_step(ui, draft);
  }

  Rect stage = parts.page.inset(ui.phone() ? ui.tight() : ui.gap());
  show_needs(ui, stage, draft.step());
  show_preview(ui, stage, draft.step());
  const std::string name = file_.path().filename().string();
  status_bar(ui, layout, verbatim(draft.lesson().title),
             name.empty()      ? Text("Not saved yet")
             : file_.unsaved() ? Text("{}, with unsaved changes", name)
                               : Text(verbatim(name)));
  ui.landmarks.state("editor",
                     Text("{} of {}", draft.index() + 1, draft.lesson().steps.size()).english());
  ui.landmarks.state("step title", draft.step().title);
  perform(ui, draft, actions);
}

void EditorPage::show_column(Ui& ui, Rect rect, LessonDraft& draft) {
  {
    Stack stack(ui, "lesson editor", rect, ui.px(10));
    show_steps(ui, stack, draft);
    if (!shows_heading_) form_.show_tabs(ui, stack);
    if (ui.compact()) {
      show_form(ui, stack, draft);
      return;
    }
    rect.min.y = stack.row(0, 0).min.y;
  }
  constexpr std::array names{"step set-up", "step question", "step result"};
  Stack stack(ui, shows_heading_ ? "heading" : names.at(form_.part), rect,
              0);  // it scrolls under its tabs
  show_form(ui, stack, draft);
}

void EditorPage::show_steps(Ui& ui, Stack& stack, LessonDraft& draft) {
  const std::vector<LessonStep>& steps = draft.lesson().steps;
  ButtonRows chips(ui, stack);
  if (chip(ui, chips.place(ui.px(64)), "step", "Title", shows_heading_)) shows_heading_ = true;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Text label = steps.size() > 4 ? Text("{}", i + 1) : Text("Step {}", i + 1);
    const Rect place =
        chips.place(std::max(ui.text_width(label, TextStyle::small) + ui.px(20), ui.control(28)));
    if (!steps[i].title.empty()) ui.tooltip(place, verbatim(steps[i].title));
    if (chip(ui, place, "step", label, !shows_heading_ && i == draft.index())) {
      draft.select(i);
      shows_heading_ = false;
    }
    if (!needs_of(steps[i]).empty())
      ui.canvas().AddCircleFilled({place.max.x - 2, place.min.y + 2}, ui.px(4), palette::warning);
  }
  if (chips.add({.label = "Add a step",
                 .help = "After this one, with the same set-up.",
                 .enabled = steps.size() < most_lesson_steps})) {
    draft.add_step();
    shows_heading_ = false;
    form_.part = StepForm::set_up;
  }

  ButtonRows row(ui, stack);
  const auto pressed = [&](TextView label, TextView help, bool enabled) {
    return row.add({.label = label, .help = help, .enabled = enabled});
  };
  const bool on_step = !shows_heading_;
  if (pressed("Earlier", "Move this step one place toward the start.",
              on_step && draft.index() > 0))
    draft.move_step(-1);
  if (pressed("Later", "Move this step one place toward the end.",
              on_step && draft.index() + 1 < steps.size()))
    draft.move_step(1);
  if (pressed("Remove", "Remove this step.", on_step && steps.size() > 1)) draft.remove_step();
  if (pressed("Undo", "Take back the last change to the lesson.", draft.can_undo())) draft.undo();
  if (pressed("Redo", "Make that change again.", draft.can_redo())) draft.redo();
}

void EditorPage::show_form(Ui& ui, Stack& stack, LessonDraft& draft) {
  if (shows_heading_) {
    std::string title = draft.lesson().title;
    std::string summary = draft.lesson().summary;
    stack.divider();
    lesson_field(ui, stack, "Title of the lesson", title);
    lesson_field(ui, stack, "Summary, for the list (optional)", summary, 2);
    draft.set_heading(title, summary);
    stack.prose(
        "In each step the student predicts, moves one control, and reads your explanation of what "
        "was measured.",
        palette::muted);
    if (ButtonRows(ui, stack).add(
            {"Go to the steps", "Set a step up, and type its question and explanation."}))
      shows_heading_ = false;
    return;
  }
  LessonStep step = draft.step();
  const Model* model = model_for(step);
  ImGui::PushID(static_cast<int>(draft.index()));
  form_.show(ui, stack, step,
             {sandbox_.shared_scene(), panels_.own_settings(),
              model != nullptr ? &model->result : nullptr});
  ImGui::PopID();
  draft.set_step(std::move(step));
}

void EditorPage::show_preview(Ui& ui, Rect rect, const LessonStep& step) {
  const auto& [setting, value] = step.change;
  if (!step.runs_like(previewed_) && (!ImGui::IsAnyMouseDown() || !panes_.started())) {
    previewed_ = step;
    Settings after = step.settings;
    if (setting != nullptr) setting->set(after, value);
    panes_.stop();
    if (is_light_enough(step, after)) panes_.start({step.scene, {step.settings, after}}, ask_user_);
  }
  if (!panes_.started()) {
    needs_room(ui, rect, "This step has too many bodies for a preview. Try it to see it.");
    return;
  }
  std::vector<LoopPanes::Readout> readouts;
  for (const Expectation& readout : step.expected) {
    if (rect.height() > ui.px(240))
      readouts.push_back({readout.metric, metric_label(*readout.metric)});
  }
  for (std::size_t i = 0; i < 2; ++i) {
    Rect pane = rect.column(i, 2, ui.tight());
    ui.card(pane);
    Rect head = pane.cut_top(ui.px(ui.phone() ? 24 : 32)).inset(ui.px(10), 0);
    if (!ui.phone())
      badge(ui, head, "modelled", palette::warning, "This loop runs on the virtual clock.");
    ui.flow(head, i == 0 ? TextView("Before") : TextView("After"), TextStyle::strong,
            palette::text);
    if (setting != nullptr && !ui.phone())
      ui.text(head, label_with_value(*setting, i == 0 ? setting->get(step.settings) : value),
              TextStyle::small, palette::muted);
    panes_.show_readouts(ui, pane, i, readouts, palette::text);
    panes_.place_world(ui, pane, i);
  }
  panes_.advance(ui);
}

// It goes on through the finished steps that follow.
void EditorPage::try_step(Ui& ui, LessonDraft& draft) {
  shows_heading_ = false;
  if (const std::vector<Text> needs = needs_of(draft.step()); !needs.empty()) {
    ui.warn(Text("Step {} is not finished. {}", draft.index() + 1, needs.front()));
    return;
  }
  Trial& trial = trial_.emplace(Trial{draft.lesson()});
  trial.lesson.steps.clear();
  for (const LessonStep& step : draft.lesson().steps) {
    if (&step == &draft.step()) trial.step = trial.lesson.steps.size();
    if (needs_of(step).empty()) trial.lesson.steps.push_back(step);
  }
  ui.clear_notice();
}

// Here, the keys and the menu's entries for saving are the lesson's.
void EditorPage::perform(Ui& ui, LessonDraft& draft, std::vector<Action>& actions) {
  const auto taken = [&](Action action) {
    return std::erase(actions, action) > 0 && !dialogs_.any_open();
  };
  if (taken(Action::undo)) draft.undo();
  if (taken(Action::redo)) draft.redo();
  if (taken(Action::save_scene_as)) file_.save_as();
  if (taken(Action::save_scene)) file_.save(ui);
  if (taken(Action::save_handout)) {
    if (const std::optional<Text> need = draft.go_to_first_need()) {
      shows_heading_ = needs_of(draft.step()).empty();
      ui.warn(*need);
    } else {
      ask_to_save_handout(dialogs_, {draft.lesson(), file_.path()});
    }
  }
  if (!panes_.started()) return;
  for (const Action action : actions) panes_.perform(action);
}

}  // namespace looplab
