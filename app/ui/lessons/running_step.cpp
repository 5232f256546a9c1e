// The part of `LessonsPage` that shows one step while it runs: its world, figures, code and text.
#include "app/ui/lessons/lessons_page.hpp"

#include <algorithm>
#include <utility>

#include "app/ui/code/listing_view.hpp"
#include "app/ui/kit/toolbar.hpp"
#include "app/ui/plots/latency_panel.hpp"
#include "engine/core/assets.hpp"
#include "engine/scene/bindings.hpp"

namespace looplab {
namespace {

bool any_pressed(const Ui& ui, std::initializer_list<SDL_Keycode> keys) {
  return std::ranges::any_of(keys, [&](SDL_Keycode key) { return ui.pressed(key); });
}

/// To the next choice or usual value, or by a tenth of the slider.
void nudge(const SettingValue& wanted, int sign, Settings& settings) {
  const Setting& setting = *wanted.setting;
  const double now = setting.get(settings);
  if (!setting.choices.empty()) {
    setting.set(settings,
                std::clamp<double>(now + sign, 0, static_cast<double>(setting.choices.size()) - 1));
  } else if (!setting.usual.empty()) {
    const auto at = std::ranges::lower_bound(setting.usual, now) - setting.usual.begin() + sign;
    setting.set(settings,
                setting.usual[std::clamp<std::ptrdiff_t>(at, 0, std::ssize(setting.usual) - 1)]);
  } else if (const Range& span = setting.slider; !span.empty()) {
    const double stride =
        std::ceil((span.high - span.low) / 10 / setting.slider_step) * setting.slider_step;
    setting.set(settings,
                std::clamp(now + sign * stride, std::min(span.low, now), std::max(span.high, now)));
  }
  // It must not skip the value that the step asks for.
  if (setting.choices.empty() && (now - wanted.value) * (setting.get(settings) - wanted.value) < 0)
    setting.set(settings, wanted.value);
}

/// How much of an upright window is for the world and the figures. The rest is for the text.
float stage_share(const Ui& ui, const LessonStep& step) {
  if (!ui.phone()) return 0.58F;
  return step.diagram != Diagram::none || can_be_played(*step.scene) ? 0.55F : 0.44F;
}

CodePanel::Part part_changed_by(const Setting& setting) {
  if (setting.name == "handoff") return CodePanel::handoff;
  const bool of_policy = setting.name.starts_with("max-") || setting.name == "clamp";
  return of_policy ? CodePanel::policy : CodePanel::loop;
}

Rect cut_readouts(Ui& ui, Rect& stage, float usual_height) {
  Rect room = stage;
  room.cut_top(ui.px(180));  // a diagram and a game's bar must fit above them too
  const Rect readouts = cut_bottom_panel(ui, room, {"lesson plots"}, usual_height, 0);
  stage.max.y = room.max.y;
  return readouts.inset(ui.gap(), 0);
}

}  // namespace

void LessonsPage::start_step(Ui& ui) {
  const bool again = !std::exchange(just_opened_, false);
  reset_note_ = translated(again ? "The world and its settings were reset for this step." : "");
  const LessonStep& step = player_.step();
  const Origin origin =
      built_in_named("scene", step.scene_origin) ? Origin::built_in : opened().origin;
  panels_.lend(ui, LivePanels::Guest::lesson, step.scene, text_from(origin, step.scene->name),
               step.settings);
  code_.select(part_changed_by(*step.change.setting));
  diagram_.clear();
  unfold(ui, "lesson");  // it has a new question
}

void LessonsPage::show_step(Ui& ui, const Layout& layout, std::vector<Action>& actions) {
  panels_.attach_to(*this);
  panels_.tools.reset_to_drag();
  take_keys(ui, actions);
  if (player_.take_start()) start_step(ui);

  const View view = world_.begin_frame(ui);
  if (const bool measuring = player_.phase() == LessonPlayer::Phase::measure;
      !std::exchange(measuring_, measuring) && measuring) {
    world_.resume();
    reset_note_ = {};
    if (view.picture.snapshot->census.escaped > 0) {
      actions.push_back(Action::reset);
      reset_note_ = "The world was reset at the change, so that only new escapes are counted.";
    }
  }

  const Layout parts = layout.with_side_panel(
      ui, "lesson", std::min(ui.px(398), std::round(layout.body.width() * 0.48F)),
      1 - stage_share(ui, player_.step()));
  Rect rest = parts.page;
  // On a phone, the code needs all of the stage.
  if (!ui.phone() || code_wanted_ != true) show_figures(ui, rest, view);

  Toolbar toolbar(ui, layout, actions);
  toolbar.play_or_pause(view.paused, "Resume");
  if (const Button look{"Answer sheet",
                        "Your predictions, measurements and answers, to save and hand in."};
      !layout.bare && !trial_ &&
      button(ui, toolbar.rest.cut_right(button_width(ui, look), ui.px(6)), look))
    sheet_shown_ = true;
  world_shown_ = show_code(ui, rest, toolbar, view.settings);
  toolbar.timing_badge(view.settings);
  constexpr TextView keys =
      "→ next  ·  ← back  ·  1 to 4 predict  ·  ↑ ↓ move the control  ·  R restart the step  ·  C "
      "code  ·  Esc all lessons";
  constexpr TextView keys_in_play =
      "Enter next  ·  1 to 4 predict  ·  R restart the step  ·  Esc stop playing";
  status_bar(ui, layout,
             ui.by_touch() || ui.compact() ? TextView()
             : ui.player.playing           ? keys_in_play
                                           : keys,
             {});

  Settings wanted = view.settings;
  show_column(ui, parts.controls, wanted);
  if (world_shown_) {
    world_.show_play_bar(ui, rest, actions);
    world_.read_pointer(ui, rest, false);
  }
  world_.configure(ui, wanted);
  for (const Action action : actions) world_.perform(ui, action);
  world_.post_commands(ui);
}

void LessonsPage::show_figures(Ui& ui, Rect& stage, const View& view) {
  const float spare = std::max(stage.height() - ui.px(480), 0.0F);
  const float gap = ui.phone() ? ui.tight() : ui.gap();
  stage.cut_bottom(gap);
  const auto strip = [&](float height) { return stage.cut_bottom(height, gap).inset(ui.gap(), 0); };
  if (ui.phone()) {
    const auto count = static_cast<float>(player_.step().expected.size());
    lesson_numbers(ui, strip(ui.px(22) * count + ui.gap()), player_, view.settings);
  } else {
    const float usual = std::min(ui.px(128) + std::round(spare / 12), ui.px(190));
    const Rect readouts =
        ui.compact() || ui.presenting ? strip(usual) : cut_readouts(ui, stage, usual);
    if (readouts.height() > 0) lesson_readouts(ui, readouts, player_, view.settings);
  }
  // On a phone, a game needs the diagram's room.
  const Diagram diagram = ui.phone() && ui.player.playing ? Diagram::none : player_.step().diagram;
  if (diagram == Diagram::latency) show_latency(ui, strip(ui.px(104)), view);
  if (shows_model(player_, view.settings)) {
    constexpr TextView note =
        "This computer could not keep up, so the figures below are modelled. The scene is live.";
    const float height = ui.paragraph_height(stage.width() - 2 * ui.gap(), note, TextStyle::small);
    ui.paragraph(strip(height), note, TextStyle::small, palette::warning);
  }
  // These are drawn from the live run, so they go above that note.
  if (diagram == Diagram::accumulator || diagram == Diagram::buffers)
    diagram_.show(ui, strip(ui.px(ui.phone() ? 124 : 116)), diagram, trace_.newest(), view.paused);
}

// The bar keeps its scale through the change, so that its length can be compared.
void LessonsPage::show_latency(Ui& ui, Rect rect, const View& view) {
  const Figures& figures = shows_model(player_, view.settings)
                               ? player_.outcome().figures
                               : view.history.last_row().since_change;
  const Spread& latency = figures.timings[Timing::press_latency];
  if (player_.phase() < LessonPlayer::Phase::measure) latency_before_ms_ = latency.mean_ms;
  ui.card(rect);
  ui.landmarks.place("diagram", {}, rect);
  latency_bar(ui, rect.inset(ui.px(10), ui.px(6)), figures, std::max(latency_before_ms_, 100.0));
}

bool LessonsPage::show_code(Ui& ui, Rect& stage, Toolbar& toolbar, const Settings& settings) {
  const float width = listing_width(ui);
  const bool fits_beside_world = stage.width() - width >= ui.px(360);
  Button look{"Code", "Show or hide the code that is running.", Icon::none, "C"};
  look.primary =
      code_wanted_.value_or(fits_beside_world && player_.step().diagram == Diagram::none &&
                            !can_be_played(*player_.step().scene) && !player_.step().scene->camera);
  if (button(ui, toolbar.rest.cut_right(button_width(ui, look), ui.gap()), look) ||
      ui.pressed(SDLK_c))
    code_wanted_ = !look.primary;
  if (!look.primary) return true;

  stage.cut_right(ui.gap());
  Rect panel = fits_beside_world ? stage.cut_right(width, ui.gap()) : stage;
  if (!fits_beside_world) panel.cut_left(ui.gap());
  const Rect strip = panel.cut_top(ui.px(ui.compact() ? 40 : 30));
  code_.show(ui, strip, panel, settings);
  return fits_beside_world;
}

// The sandbox's keys would change settings that the step does not show.
void LessonsPage::take_keys(Ui& ui, std::vector<Action>& actions) {
  using enum Action;
  if (ui.pressed(SDLK_r)) player_.restart_step();
  std::erase_if(actions, [](Action action) {
    return changes_settings(action) || action == reset || action == undo || action == redo;
  });
}

void LessonsPage::show_column(Ui& ui, Rect rect, Settings& wanted) {
  const auto& [lesson, path, origin, identity] = opened();
  Rect head = rect.cut_top(ui.px(ui.presenting ? 20 : ui.phone() ? 24 : 34)).inset(ui.pad(), 0);
  ui.flow(head, Text("{} / {}", player_.index() + 1, lesson.steps.size()), TextStyle::small,
          palette::muted, Align::right);
  // A built-in lesson's title could give the answer away.
  const bool titled =
      origin == Origin::user || (player_.phase() == LessonPlayer::Phase::explain && !ui.presenting);
  ui.text(head,
          lesson.handout ? Text("{} (handout)", lesson.title)
          : titled       ? Text(text_from(origin, lesson.title))
                         : Text("Lesson {}", list_.chosen_number()),
          TextStyle::small, palette::muted);
  const Rect foot = rect.cut_bottom(ui.px(ui.presenting ? 42 : 48))
                        .inset(ui.pad(), ui.px(ui.presenting || ui.compact() ? 6 : 8));
  if (rect.width() > 0)
    lesson_text(ui, rect, player_, draft(), origin, world_.runner().paused(), wanted);
  draft().follow(player_);
  navigate(ui, foot, wanted);
}

void LessonsPage::navigate(Ui& ui, Rect foot, Settings& wanted) {
  const bool handout = player_.lesson()->handout;
  const LessonPlayer::Phase phase = player_.phase();
  if (phase != LessonPlayer::Phase::predict && any_pressed(ui, {SDLK_UP, SDLK_DOWN}))
    nudge({&control_of(player_.step()), player_.step().change.value}, ui.pressed(SDLK_UP) ? 1 : -1,
          wanted);
  constexpr std::array<std::string_view, 4> phase_names{"predict", "change", "measure", "explain"};
  ui.landmarks.state("lesson", Text("{} {} {}", list_.chosen_number(), player_.index() + 1,
                                    phase_names.at(static_cast<std::size_t>(phase)))
                                   .english());

  const bool waiting =
      phase == LessonPlayer::Phase::measure || (handout && phase == LessonPlayer::Phase::predict);
  const Button next{"Next",     "Go on; where a control is to be moved, this moves it.",
                    Icon::none, "→",
                    true,       !waiting};
  const bool narrow = foot.width() < ui.px(ui.compact() ? 330 : 300);
  const bool forward =
      button(ui, foot.cut_right(ui.px(narrow && !ui.compact() ? 70 : 110), ui.px(6)), next) ||
      any_pressed(ui, {SDLK_RIGHT, SDLK_PAGEDOWN, SDLK_RETURN, SDLK_KP_ENTER});
  const bool back =
      button(ui, foot.cut_right(ui.px(narrow ? 62 : 80), ui.px(6)),
             {"Back", "Start this step again, or go to the one before.", Icon::none, "←"}) ||
      any_pressed(ui, {SDLK_LEFT, SDLK_PAGEUP});
  const Button away =
      trial_ ? Button{"Editor", "Go back to the lesson that you are making.", Icon::none, "Esc"}
             : Button{translated(narrow ? "List" : "All lessons"), "Go back to the list.",
                      Icon::none, "Esc"};
  if (button(ui, foot.cut_left(button_width(ui, away)), away) || ui.pressed(SDLK_ESCAPE) ||
      (back && !player_.back())) {
    close_lesson();
  } else if (forward && !player_.forward(wanted)) {
    finish_lesson();
  }
}

void LessonsPage::draw(Ui& ui, SceneRenderer& renderer) {
  if (!world_shown_) return;
  world_.draw(ui, renderer);
  world_.draw_escape_marks(ui, "");
  trace_.note_drawn(*world_.runner().picture().snapshot);
  if (reset_note_.empty()) return;
  Rect room = world_.scene_panel().projection().viewport.inset(ui.pad(), ui.tight());
  const float width = ui.text_width(reset_note_, TextStyle::small) + 2;
  // A game has its score on the left.
  room = world_.runner().picture().snapshot->sensors.empty() ? room.cut_left(width)
                                                             : room.cut_right(width);
  room = room.cut_top(ui.paragraph_height(room.width(), reset_note_, TextStyle::small));
  ui.rounded(room.inset(-ui.px(6), -ui.px(2)), palette::card);
  ui.paragraph(room, reset_note_, TextStyle::small, palette::text);
}

}  // namespace looplab
