#include "app/ui/compare/compare_page.hpp"

#include "app/ui/compare/compare_pane.hpp"
#include "app/ui/kit/load_control.hpp"
#include "app/ui/kit/toolbar.hpp"
#include "app/ui/world/play_bar.hpp"
#include "engine/core/user_files.hpp"
#include "engine/os/path.hpp"

namespace looplab {
namespace {

constexpr std::array<TextView, 5> loop_titles{"Shared", "A", "B", "C", "D"};

Rect pane_of(const Ui& ui, Rect page, std::size_t index, std::size_t count) {
  page = page.inset(ui.gap());
  if (count > 2) {
    const float height = std::floor((page.height() - ui.gap()) / 2);
    page = index < 2 ? page.cut_top(height) : page.cut_bottom(height);
  }
  return page.column(index % 2, 2, ui.gap());
}

}  // namespace

void ComparePage::open(ComparisonSetup setup, const std::filesystem::path& file) {
  panes_.stop();
  opened_ = std::move(setup);
  followed_ = sandbox_.shared_scene();
  folder_ = os::full_path(file).parent_path();
  file_name_ = file.filename().string();
}

std::optional<ComparisonSetup> ComparePage::setup() const {
  return panes_.started() ? panes_.comparison().setup(panes_.speed) : opened_;
}

bool ComparePage::follow_scene(Ui& ui, Rect rect) {
  if (followed_ != sandbox_.shared_scene()) {
    followed_ = sandbox_.shared_scene();
    opened_.reset();
    panes_.stop();
  }
  if (!panes_.started()) {
    if (!may_start(ui, rect)) return false;
    panes_.start(opened_.value_or(Comparison::usual(followed_, sandbox_.settings())), ask_user_);
    if (std::exchange(opened_, std::nullopt)) panes_.paused = false;
  }
  if (wanted_load_ != nullptr) {
    panes_.comparison().use_load(std::exchange(wanted_load_, nullptr));
    tab_ = 0;
  }
  return true;
}

// Its loops step on this thread, so a long step would hold the window.
bool ComparePage::may_start(Ui& ui, Rect rect) const {
  if (!sandbox_.suspended()) return false;
  const Duration step = opened_ ? never : sandbox_.last_step_took();
  const Scene& scene = opened_ ? *opened_->scene : sandbox_.scene();
  constexpr std::size_t few_bodies = 200;  // even in one heap, their step is soon over
  if (step == never ? scene.bodies.size() <= few_bodies : step < std::chrono::seconds(1))
    return true;
  Rect rest = Rect::around(rect.centre(), {rect.width(), ui.px(72)});
  ui.text(
      rest.cut_top(ui.px(28), ui.pad()),
      step == never
          ? Text(TextView("This large scene has not been run yet. On this page, each step holds up "
                          "the window."))
          : Text(
                "The last physics step took {:.0f} s. On this page, each step holds up the window.",
                to_seconds(step)),
      TextStyle::body, palette::text, Align::centre);
  const Button start{"Compare anyway", "The window will not answer during a step."};
  return button(ui, Rect::around(rest.centre(), {button_width(ui, start), rest.height()}), start);
}

void ComparePage::show(Ui& ui, const Layout& usual, std::vector<Action>& actions) {
  if (!follow_scene(ui, usual.body)) {
    status_bar(ui, usual, {}, {});
    return;
  }
  const Layout layout = usual.with_side_panel(ui, "compare");
  const Comparison& comparison = panes_.comparison();
  Toolbar toolbar(ui, layout, actions);
  toolbar.transport(panes_.paused, "Pause, and go on by 1/60 s.");
  if (!layout.bare && !(ui.phone() && ui.upright())) toolbar.timing_badge(comparison.settings(0));
  show_controls(ui, layout.controls, actions);
  if (std::erase(actions, Action::export_as) > 0) ask_to_export();
  for (const Action action : actions) perform(ui, action);

  Rect page = layout.page;
  play_bar(ui, page, *comparison.loop(0).picture().snapshot, {}, actions);
  for (std::size_t i = 0; i < comparison.size(); ++i) {
    if (compare_pane(ui, pane_of(ui, page, i, comparison.size()), panes_, i, shows_errors_))
      tab_ = i + 1;
  }
  panes_.advance(ui);

  const Text time("{:.2f} s modelled", to_seconds(comparison.now()));
  status_bar(ui, layout,
             "Every loop gets the same scene, seed, load, pointer and presses. The worlds still "
             "part if their steps differ by even a nanosecond.",
             panes_.paused ? Text("Paused  ·  {}", time) : time);
  ui.landmarks.state("loops", std::to_string(comparison.size()));
}

void ComparePage::start_playing() {
  panes_.paused = false;
  panes_.follow_again();
}

void ComparePage::press(InputChange change) {
  if (panes_.started()) panes_.comparison().press(change);
}

// Files

void ComparePage::ask_to_save() {
  dialogs_.choose_file(
      {.title = "Save the comparison",
       .folder = folder_,
       .name = file_name_,
       .types = {{.ending = ".json"}},
       .use = [this, setup = panes_.comparison().setup(panes_.speed)](Ui& ui,
                                                                      const ChosenFile& file) {
         write_atomically(file.path, comparison_text(setup));
         folder_ = file.path.parent_path();
         file_name_ = file.path.filename().string();
         const Text saved = hand_over(file.path);
         if (setup.loops.front().load == nullptr) {
           ui.notify(saved);
         } else {
           ui.warn(Text("{}. It does not hold the capture that gives the load.", saved));
         }
       }});
}

void ComparePage::ask_to_export() {
  dialogs_.choose_file(
      {.title = "Export the comparison's figures",
       .folder = folder_,
       .name = std::filesystem::path(file_name_).replace_extension(".csv").string(),
       .types = {{.ending = ".csv"}},
       .use = [table = panes_.comparison().csv()](Ui& ui, const ChosenFile& file) {
         write_atomically(file.path, table);
         ui.notify(hand_over(file.path));
       }});
}

// Controls

std::size_t ComparePage::ablest_loop() const {
  const Comparison& comparison = panes_.comparison();
  for (std::size_t i = 0; i < comparison.size(); ++i) {
    if (about(comparison.settings(i).engine).no_continuous_collision.empty()) return i;
  }
  return 0;
}

void ComparePage::perform(Ui& ui, Action action) {
  Comparison& comparison = panes_.comparison();
  const std::size_t index =
      action == Action::toggle_ccd ? ablest_loop() : std::max<std::size_t>(tab_, 1) - 1;
  Settings settings = comparison.settings(index);
  apply_if_available(ui, action, *comparison.scene(), settings);
  comparison.configure(index, settings);
  panes_.perform(action);
}

void ComparePage::show_controls(Ui& ui, Rect rect, std::vector<Action>& actions) {
  Comparison& comparison = panes_.comparison();
  if (rect.width() <= 0) return;
  Stack stack(ui, "compare", rect);
  Rect line = stack.row(ui.control(28), ui.gap());
  ui.tooltip(line, "How many loops run side by side.");
  ui.text(line.cut_left(ui.px(60)), "Loops");
  constexpr std::array<TextView, 3> counts{"2", "3", "4"};
  if (const auto clicked = segments(ui, line, "loops", counts, comparison.size() - 2))
    comparison.resize(*clicked + 2);
  speed_control(ui, stack.row(ui.control(28), ui.gap()), panes_.speed);
  if (!ui.presenting) {
    line = stack.row(ui.control(28), ui.tight());
    if (button(ui, line.column(0, 2, ui.px(6)),
               {"Save…", "Save the scene and these loops as one file, which File > Open takes."}))
      ask_to_save();
    if (button(ui, line.column(1, 2, ui.px(6)),
               {"Export…", "Save each loop's figures and settings as a table."}))
      ask_to_export();
  }
  if (!ui.phone() &&
      checkbox(ui, stack.row(ui.control(26), 0), "Show the solver's errors", shows_errors_))
    shows_errors_ = !shows_errors_;

  tab_ = std::min(tab_, comparison.size());
  Rect strip = stack.row(ui.control(32), 0);
  tabs(ui, strip, "loop", std::span(loop_titles).first(comparison.size() + 1), tab_,
       ui.px(ui.presenting ? 8 : 18));
  stack.divider();
  if (tab_ > 0) {
    show_loop_controls(ui, stack, tab_ - 1);
  } else {
    show_shared_controls(ui, stack, actions);
  }
}

void ComparePage::show_shared_controls(Ui& ui, Stack& stack, std::vector<Action>& actions) {
  Comparison& comparison = panes_.comparison();
  Settings first = comparison.settings(0);
  captured_load_card(ui, stack, first);
  comparison.use_load(first.load);

  const std::size_t index = ablest_loop();
  Settings settings = comparison.settings(index);
  list_.show(ui, stack, settings, [&](const Setting& setting) {
    return !is_a_loops_own(setting) && setting.group != SettingGroup::overlays &&
           is_offered(setting, *comparison.scene());
  });
  choose_capture_button(ui, stack, actions);
  clear_load_button(ui, stack, settings, actions);
  comparison.configure(index, settings);
}

void ComparePage::show_loop_controls(Ui& ui, Stack& stack, std::size_t index) {
  Comparison& comparison = panes_.comparison();
  ui.text(stack.row(ui.px(18), ui.tight()), "Presets");
  const std::size_t in_a_row = ui.presenting ? 2 : 3;
  const std::span<const Preset> presets = all_presets();
  for (std::size_t first = 0; first < presets.size(); first += in_a_row) {
    const Rect line = stack.row(ui.control(28), ui.tight());
    for (std::size_t i = first; i < std::min(first + in_a_row, presets.size()); ++i) {
      const Button look{.label = translated(presets[i].label),
                        .help = translated(presets[i].help),
                        .primary = comparison.preset(index) == &presets[i]};
      if (button(ui, line.column(i - first, in_a_row, ui.tight()), look))
        comparison.choose(index, presets[i]);
    }
  }
  stack.row(0, ui.tight());
  Settings settings = comparison.settings(index);
  setting_control(ui, stack, setting_named("engine"), settings);
  list_.show(ui, stack, settings, [&](const Setting& setting) {
    return is_a_loops_own(setting) && setting.name != "vsync" && setting.name != "engine" &&
           is_offered(setting, *comparison.scene());
  });
  comparison.configure(index, settings);
}

}  // namespace looplab
