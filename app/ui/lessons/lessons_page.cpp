#include "app/ui/lessons/lessons_page.hpp"

#include <algorithm>
#include <utility>

#include "app/ui/code/listing_view.hpp"
#include "app/ui/kit/status_bar.hpp"
#include "app/ui/lessons/lesson_panel.hpp"
#include "engine/core/assets.hpp"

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

CodePanel::Part part_changed_by(const Setting& setting) {
  if (setting.name == "handoff") return CodePanel::handoff;
  const bool of_policy = setting.name.starts_with("max-") || setting.name == "clamp";
  return of_policy ? CodePanel::policy : CodePanel::loop;
}

}  // namespace

LessonsPage::LessonsPage(LiveWorld& world, LivePanels& panels, Meter& meter, const Editor& editor)
    : world_(world), panels_(panels), editor_(editor), code_(meter) {
  for (const std::string_view name : built_in_names("lesson"))
    lessons_.push_back(load_lesson(std::string(name)));
  built_in_count_ = lessons_.size();
  meter.add_observer(player_);
}

void LessonsPage::open(const Lesson& lesson) {
  chosen_ = std::ranges::find_if(
                lessons_, [&](const Lesson& known) { return known.source == lesson.source; }) -
            lessons_.begin();
  if (chosen_ == lessons_.size()) lessons_.push_back(lesson);
  player_.open(&lessons_[chosen_]);
}

Origin LessonsPage::origin_of(const Lesson& lesson) const {
  for (std::size_t i = 0; i < built_in_count_; ++i) {
    if (&lessons_[i] == &lesson) return Origin::built_in;
  }
  return Origin::user;
}

void LessonsPage::leave(Ui& ui) {
  const std::optional<Settings> settings = std::exchange(settings_before_, {});
  if (settings) panels_.load(ui, editor_.shared_scene(), editor_.name(), *settings, false);
  if (lesson_is_open()) player_.restart_step();
}

void LessonsPage::show(Ui& ui, const Layout& layout, std::vector<Action>& actions) {
  if (std::ranges::count(actions, Action::show_lessons) != 0) player_.open(nullptr);
  world_shown_ = lesson_is_open();
  if (!lesson_is_open()) {
    leave(ui);
    show_list(ui, {layout.page.min, {layout.controls.max.x, layout.page.max.y}});
    status_bar(ui, layout.status,
               "Choose a lesson with its number, or the arrows and Enter. F5 is presentation mode.",
               {});
    return;
  }
  panels_.attach_to(*this);
  panels_.tools.reset_to_drag();
  take_keys(ui, actions);
  if (player_.take_start()) {
    if (!settings_before_) settings_before_ = world_.runner().settings();
    const LessonStep& step = player_.step();
    const Origin origin =
        built_in_named("scene", step.scene_origin) ? Origin::built_in : Origin::user;
    panels_.load(ui, step.scene, text_from(origin, step.scene->name), step.settings, false);
    code_.select(part_changed_by(*step.change.setting));
  }

  const View view = world_.begin_frame(ui);
  if (const bool measuring = player_.phase() == LessonPlayer::Phase::measure;
      !std::exchange(measuring_, measuring) && measuring) {
    world_.resume();
    // The crosses of earlier escapes would be taken for the result.
    if (view.picture.snapshot->census.escaped > 0) actions.push_back(Action::reset);
  }

  Rect rest{layout.page.min, {layout.controls.max.x, layout.page.max.y}};
  const Rect column = rest.cut_right(ui.px(ui.presenting ? 340 : 400));
  const float spare = std::max(rest.height() - ui.px(480), 0.0F);
  rest.cut_bottom(ui.gap());
  lesson_readouts(
      ui,
      rest.cut_bottom(std::min(ui.px(128) + std::round(spare / 12), ui.px(190)), ui.gap())
          .inset(ui.gap(), 0),
      player_);

  Toolbar toolbar(ui, layout.toolbar, actions);
  toolbar.play_or_pause(world_.runner().paused(), "Resume");
  world_shown_ = show_code(ui, rest, toolbar, view.settings);
  toolbar.timing_badge(view.settings);
  status_bar(ui, layout.status,
             "→ next  ·  ← back  ·  1 to 4 predict  ·  ↑ ↓ move the control  ·  R restart the step "
             " ·  C code  ·  Esc all lessons",
             {});

  Settings wanted = view.settings;
  show_column(ui, column, wanted);
  if (world_shown_) world_.read_pointer(ui, rest, false);
  world_.configure(ui, wanted);
  for (const Action action : actions) world_.perform(ui, action);
  world_.post_commands(ui);
}

bool LessonsPage::show_code(Ui& ui, Rect& stage, Toolbar& toolbar, const Settings& settings) {
  const float width = listing_width(ui);
  const bool fits_beside_world = stage.width() - width >= ui.px(360);
  Button look{"Code", "Show or hide the code that is running.", Icon::none, "C"};
  look.primary = code_wanted_.value_or(fits_beside_world);
  if (button(ui, toolbar.rest.cut_right(button_width(ui, look), ui.gap()), look) ||
      ui.pressed(SDLK_c))
    code_wanted_ = !look.primary;
  if (!look.primary) return true;

  stage.cut_right(ui.gap());
  Rect panel = fits_beside_world ? stage.cut_right(width, ui.gap()) : stage;
  if (!fits_beside_world) panel.cut_left(ui.gap());
  const Rect strip = panel.cut_top(ui.px(30));
  code_.show(ui, strip, panel, settings);
  return fits_beside_world;
}

// The sandbox's keys would change settings that the step does not show.
void LessonsPage::take_keys(Ui& ui, std::vector<Action>& actions) {
  using enum Action;
  constexpr std::array barred{switch_mode,  next_policy,   more_overload, less_overload,
                              more_objects, fewer_objects, clear_load,    toggle_ccd,
                              reset,        undo,          redo};
  if (ui.pressed(SDLK_r)) player_.restart_step();
  std::erase_if(actions, [&](Action action) { return std::ranges::count(barred, action) != 0; });
}

void LessonsPage::show_column(Ui& ui, Rect rect, Settings& wanted) {
  ui.fill(rect.cut_left(1), palette::line);
  const Lesson& lesson = *player_.lesson();
  Rect head = rect.cut_top(ui.px(34)).inset(ui.pad(), 0);
  ui.flow(head, Text("{} / {}", player_.index() + 1, lesson.steps.size()), TextStyle::small,
          palette::muted, Align::right);
  // The title could give the answer away.
  ui.text(head,
          player_.phase() == LessonPlayer::Phase::explain
              ? Text(text_from(origin_of(lesson), lesson.title))
              : Text("Lesson {}", chosen_ + 1),
          TextStyle::small, palette::muted);
  Rect foot = rect.cut_bottom(ui.px(48)).inset(ui.pad(), ui.gap());
  lesson_text(ui, rect, player_, origin_of(lesson), world_.runner().paused(), wanted);

  const LessonPlayer::Phase phase = player_.phase();
  if (phase != LessonPlayer::Phase::predict && any_pressed(ui, {SDLK_UP, SDLK_DOWN}))
    nudge(player_.step().change, ui.pressed(SDLK_UP) ? 1 : -1, wanted);
  constexpr std::array<std::string_view, 4> phase_names{"predict", "change", "measure", "explain"};
  ui.landmarks.state("lesson", Text("{} {} {}", chosen_ + 1, player_.index() + 1,
                                    phase_names.at(static_cast<std::size_t>(phase)))
                                   .english());

  const Button next{"Next",     "Go on; where a control is to be moved, this moves it.",
                    Icon::none, "→",
                    true,       phase != LessonPlayer::Phase::measure};
  const bool forward = button(ui, foot.cut_right(ui.px(110), ui.px(6)), next) ||
                       any_pressed(ui, {SDLK_RIGHT, SDLK_PAGEDOWN, SDLK_RETURN, SDLK_KP_ENTER});
  const bool back =
      button(ui, foot.cut_right(ui.px(80), ui.px(6)),
             {"Back", "Start this step again, or go to the one before.", Icon::none, "←"}) ||
      any_pressed(ui, {SDLK_LEFT, SDLK_PAGEUP});
  const Button list{"All lessons", "Go back to the list.", Icon::none, "Esc"};
  bool stay = !button(ui, foot.cut_left(button_width(ui, list)), list) && !ui.pressed(SDLK_ESCAPE);
  if (forward && !player_.forward(wanted)) {
    chosen_ = std::min(chosen_ + 1, lessons_.size() - 1);
    stay = false;
  }
  if (!stay || (back && !player_.back())) player_.open(nullptr);
}

void LessonsPage::show_list(Ui& ui, Rect rect) {
  constexpr std::size_t columns = 3;
  const std::size_t rows = (lessons_.size() + columns - 1) / columns;
  const auto move = [&](SDL_Keycode key, std::ptrdiff_t by) {
    if (ui.pressed(key))
      chosen_ = std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(chosen_) + by, 0,
                                           std::ssize(lessons_) - 1);
  };
  move(SDLK_LEFT, -1);
  move(SDLK_RIGHT, 1);
  move(SDLK_UP, -3);
  move(SDLK_DOWN, 3);
  bool open = any_pressed(ui, {SDLK_RETURN, SDLK_KP_ENTER, SDLK_PAGEDOWN});

  rect = Rect::around(rect.centre(),
                      {std::min(rect.width(), ui.px(1180)), std::min(rect.height(), ui.px(660))})
             .inset(ui.px(20), ui.pad());
  ui.text(rect.cut_top(ui.px(30)), "Game loops, one experiment at a time", TextStyle::title);
  ui.text(rect.cut_top(ui.px(22), ui.pad()),
          "Each step asks for a prediction, has you move one control, and explains what was just "
          "measured.",
          TextStyle::body, palette::muted);
  const float height = std::floor((rect.height() + ui.gap()) / static_cast<float>(rows)) - ui.gap();
  Rect row;
  for (std::size_t i = 0; i < lessons_.size(); ++i) {
    if (i % columns == 0) row = rect.cut_top(height, ui.gap());
    Rect card = row.column(i % columns, columns, ui.gap());
    const Text number("{}", i + 1);
    const Hit hit = ui.hit("lesson", number.english(), card);
    ui.rounded(card, hit.hovered ? palette::control : palette::card);
    if (i == chosen_)
      ui.canvas().AddRect(card.min, card.max, palette::accent, ui.px(5), 0, ui.px(2));
    const Clip clip(ui, card);
    card = card.inset(ui.pad());
    ui.text(card.cut_left(ui.px(30), ui.tight()).cut_top(ui.px(20)), number, TextStyle::title,
            palette::main);
    const Lesson& lesson = lessons_[i];
    const TextView title = text_from(origin_of(lesson), lesson.title);
    const TextView summary = text_from(origin_of(lesson), lesson.summary);
    ui.paragraph(
        card.cut_top(ui.paragraph_height(card.width(), title, TextStyle::strong), ui.px(6)), title,
        TextStyle::strong, palette::text);
    const auto fits = [&](TextStyle style) {
      return ui.paragraph_height(card.width(), summary, style) <= card.height() + ui.gap();
    };
    if (fits(TextStyle::small))
      ui.paragraph(card, summary, fits(TextStyle::body) ? TextStyle::body : TextStyle::small,
                   palette::muted);
    if (hit.clicked || (i < 10 && ui.pressed(SDLK_0 + static_cast<int>(i + 1) % 10))) {
      chosen_ = i;
      open = true;
    }
  }
  ui.landmarks.state("lesson", "none");
  if (open) player_.open(&lessons_[chosen_]);
}

void LessonsPage::draw(Ui& ui, SceneRenderer& renderer) {
  if (!world_shown_) return;
  world_.draw(ui, renderer);
  world_.draw_escape_marks(ui, "");
}

}  // namespace looplab
