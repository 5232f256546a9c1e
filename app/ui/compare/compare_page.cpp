#include "app/ui/compare/compare_page.hpp"

#include "app/ui/kit/engine_labels.hpp"
#include "app/ui/kit/load_control.hpp"
#include "app/ui/kit/plot.hpp"
#include "app/ui/kit/setting_control.hpp"
#include "app/ui/kit/toolbar.hpp"
#include "app/ui/kit/ui.hpp"
#include "app/ui/world/escape_marks.hpp"
#include "app/ui/world/play_bar.hpp"
#include "app/ui/world/scene_overlay.hpp"
#include "engine/core/wording.hpp"
#include "engine/run/modelled_loop.hpp"

namespace looplab {
namespace {

/// One row of figures.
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

/// For a phone: the rates and the escapes.
void brief_readouts(const Ui& ui, Rect rect, const ModelledLoop& loop) {
  const SandboxFigures& figures = loop.last_row().since_change;
  const float height = std::floor(rect.height() / 3);
  const auto figure = [&](TextView label, double value, int decimals, Colour colour) {
    Rect line = rect.cut_top(height);
    ui.flow(line, loop.last_row().time > Time() ? Text("{:.{}f}", value, decimals) : Text("–"),
            TextStyle::strong, colour, Align::right);
    ui.text(line, label, TextStyle::small, palette::muted);
  };
  figure("Main FPS", figures.main_fps, 1, palette::main);
  figure("Sim FPS", figures.sim_fps, 1, palette::simulator);
  figure("Escapes", loop.picture().snapshot->census.escaped, 0, palette::escape);
}

/// The frames that were torn or discarded, if this loop's swapchain does either.
std::optional<Text> swapchain_losses(const ModelledLoop& loop, const Settings& settings) {
  if (settings.display_hz <= 0) return std::nullopt;
  const SandboxFigures& figures = loop.last_row().since_change;
  if (settings.swapchain == SwapchainKind::immediate)
    return Text("{} torn", with_thousands(figures.torn_frames));
  if (settings.swapchain == SwapchainKind::mailbox)
    return Text("{} discarded", with_thousands(figures.discarded_frames));
  return std::nullopt;
}

/// The longest time that `judder_plot` shows.
double longest_advance_ms(const ModelledLoop& loop) {
  double top = 0;
  for (const auto& [shown, passed] : loop.advances())
    top = std::max({top, std::abs(to_ms(shown)), to_ms(passed)});
  return top;
}

/// How far each of the last frames moved the world. Even bars are smooth motion.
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

void ComparePage::follow_scene() {
  if (!has_scene()) comparison_.emplace(sandbox_.shared_scene(), sandbox_.settings(), ask_user_);
  if (wanted_load_ == nullptr) return;
  comparison_->use_load(std::exchange(wanted_load_, nullptr));
  tab_ = 0;
}

// Its loops step on this thread, so a long step would hold the window.
bool ComparePage::may_start(Ui& ui, Rect rect) const {
  if (!sandbox_.suspended()) return false;
  const Duration step = sandbox_.last_step_took();
  constexpr std::size_t few_bodies = 200;  // even in one heap, their step is soon over
  if (step == never ? sandbox_.scene().bodies.size() <= few_bodies : step < std::chrono::seconds(1))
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

void ComparePage::show(Ui& ui, const Layout& layout, std::vector<Action>& actions) {
  if (!has_scene() && !may_start(ui, layout.body)) {
    status_bar(ui, layout, {}, {});
    return;
  }
  follow_scene();
  Toolbar toolbar(ui, layout, actions);
  toolbar.transport(paused_, "Pause, and go on by 1/60 s.");
  if (!layout.bare && !(ui.phone() && ui.upright())) toolbar.timing_badge(comparison_->settings(0));
  show_controls(ui, layout.controls, actions);
  for (const Action action : actions) perform(ui, action);

  Rect panes = layout.page;
  play_bar(ui, panes, *comparison_->loop(0).picture().snapshot, {}, actions);
  for (std::size_t i = 0; i < comparison_->size(); ++i)
    show_pane(ui, pane_of(ui, panes, i, comparison_->size()), i);
  for (const Command& command : commands_) comparison_->post(command);
  commands_.clear();
  if (!paused_) advance();
  if (const auto why = comparison_->take_breakdown()) ui.warn(Text("Paused. {}", translated(*why)));

  const Text time("{:.2f} s modelled", to_seconds(comparison_->now()));
  status_bar(ui, layout,
             "Every loop gets the same scene, seed, load, pointer and presses. The worlds still "
             "part if their "
             "steps differ by even a nanosecond.",
             paused_ ? Text("Paused  ·  {}", time) : time);
  ui.landmarks.state("loops", std::to_string(comparison_->size()));
}

// A computer that cannot keep up falls into slow motion, instead of ever longer frames.
void ComparePage::advance() {
  const double elapsed_s = ImGui::GetIO().DeltaTime;
  comparison_->advance(from_seconds((elapsed_s > 0.05 ? 1.0 / 60 : elapsed_s) * speed_));
}

void ComparePage::start_playing() {
  paused_ = false;
  camera_.follow_again();
}

void ComparePage::press(InputChange change) {
  if (comparison_) comparison_->press(change);
}

Text ComparePage::source_of_plots() const { return Text("Modelled on the virtual clock."); }

std::size_t ComparePage::ablest_loop() const {
  for (std::size_t i = 0; i < comparison_->size(); ++i) {
    if (about(comparison_->settings(i).engine).no_continuous_collision.empty()) return i;
  }
  return 0;
}

void ComparePage::perform(Ui& ui, Action action) {
  const std::size_t index =
      action == Action::toggle_ccd ? ablest_loop() : std::max<std::size_t>(tab_, 1) - 1;
  Settings settings = comparison_->settings(index);
  apply_if_available(ui, action, sandbox_.scene(), settings);
  comparison_->configure(index, settings);
  scenes_[0].perform(action);
  if (action == Action::toggle_pause) paused_ = !paused_;
  if (action == Action::reset) comparison_->restart();
  if (action == Action::step_once) {
    paused_ = true;
    comparison_->advance(from_seconds(1.0 / 60));
  }
}

void ComparePage::show_controls(Ui& ui, Rect rect, std::vector<Action>& actions) {
  cut_border(ui, rect);
  Stack stack(ui, "compare", rect);
  Rect line = stack.row(ui.control(28), ui.gap());
  ui.tooltip(line, "How many loops run side by side.");
  ui.text(line.cut_left(ui.px(60)), "Loops");
  constexpr std::array<TextView, 3> counts{"2", "3", "4"};
  if (const auto clicked = segments(ui, line, "loops", counts, comparison_->size() - 2))
    comparison_->resize(*clicked + 2);
  speed_control(ui, stack.row(ui.control(28), ui.tight()), speed_);

  tab_ = std::min(tab_, comparison_->size());
  Rect strip = stack.row(ui.control(32), 0);
  tabs(ui, strip, "loop", std::span(loop_titles).first(comparison_->size() + 1), tab_,
       ui.px(ui.presenting ? 8 : 18));
  stack.divider();
  if (tab_ > 0) {
    show_loop_controls(ui, stack, tab_ - 1);
    return;
  }
  const std::size_t index = ablest_loop();
  show_load(ui, stack);
  Settings settings = comparison_->settings(index);
  for (const SettingGroup group : {SettingGroup::basic, SettingGroup::foam, SettingGroup::load,
                                   SettingGroup::world, SettingGroup::ticks}) {
    if (group == SettingGroup::world || group == SettingGroup::ticks) stack.divider();
    setting_controls(ui, stack, settings, [&](const Setting& setting) {
      return setting.group == group && !Comparison::is_own(setting) &&
             is_offered(setting, sandbox_.scene());
    });
    if (group != SettingGroup::load) continue;
    choose_capture_button(ui, stack, actions);
    clear_load_button(ui, stack, settings, actions);
  }
  comparison_->configure(index, settings);
}

void ComparePage::show_load(Ui& ui, Stack& stack) {
  Settings first = comparison_->settings(0);
  captured_load_card(ui, stack, first);
  comparison_->use_load(first.load);
}

void ComparePage::show_loop_controls(Ui& ui, Stack& stack, std::size_t index) {
  const std::size_t in_a_row = ui.presenting ? 2 : 3;
  const std::span<const Preset> presets = all_presets();
  for (std::size_t first = 0; first < presets.size(); first += in_a_row) {
    const Rect line = stack.row(ui.control(28), ui.tight());
    for (std::size_t i = first; i < std::min(first + in_a_row, presets.size()); ++i) {
      const Button look{.label = translated(presets[i].label),
                        .help = translated(presets[i].help),
                        .primary = comparison_->preset(index) == &presets[i]};
      if (button(ui, line.column(i - first, in_a_row, ui.tight()), look))
        comparison_->choose(index, presets[i]);
    }
  }
  stack.row(0, ui.tight());
  Settings settings = comparison_->settings(index);
  setting_control(ui, stack, setting_named("engine"), settings);
  setting_controls(ui, stack, settings, [&](const Setting& setting) {
    return Comparison::is_own(setting) && setting.name != "vsync" && setting.name != "engine" &&
           is_offered(setting, sandbox_.scene());
  });
  comparison_->configure(index, settings);
}

void ComparePage::show_pane(Ui& ui, Rect rect, std::size_t index) {
  const ModelledLoop& loop = comparison_->loop(index);
  ui.card(rect);
  Rect head = rect.cut_top(ui.px(32));
  if (ui.hit("pane", loop_titles.at(index + 1).english(), head).clicked) tab_ = index + 1;
  ui.tooltip(head, "Click to change this loop.");
  head = head.inset(ui.px(10), 0);
  const Preset* preset = comparison_->preset(index);
  ui.flow(head, loop_titles.at(index + 1), TextStyle::strong, palette::muted);
  ui.flow(head, translated(preset != nullptr ? preset->label : "Custom"), TextStyle::strong,
          palette::text);
  badge(ui, head, "modelled", palette::warning, "This loop runs on the virtual clock.");
  const EngineKind engine = comparison_->settings(index).engine;
  if (engine != Settings{}.engine || comparison_->mixes_engines())
    ui.flow(head, verbatim(about(engine).name), TextStyle::strong, palette::accent);
  if (!ui.phone())
    ui.text(ui.presenting ? rect.cut_top(ui.px(18)).inset(ui.px(10), 0) : head,
            loop_in_words(comparison_->settings(index)), TextStyle::small, palette::muted);

  if (comparison_->size() == 2 && !ui.phone())
    judder_plot(
        ui, rect.cut_bottom(std::round(rect.height() * 0.3F)).inset(ui.px(10), ui.gap()), loop,
        Text("{}: {}", loop_titles.at(index + 1), loop_in_words(comparison_->settings(index))),
        std::max(longest_advance_ms(comparison_->loop(0)),
                 longest_advance_ms(comparison_->loop(1))));
  if (ui.phone()) {
    brief_readouts(ui, rect.cut_bottom(ui.px(58)).inset(ui.px(10), ui.px(3)), loop);
  } else {
    loop_readouts(ui, rect.cut_bottom(ui.px(92)).inset(ui.px(10), ui.px(6)), loop);
  }
  if (loop.picture().snapshot->geometry->bound.any()) {
    const Text tally = press_tally(loop.last_row().progress);
    ui.text(rect.cut_bottom(ui.px(20)).inset(ui.px(10), 0), tally, TextStyle::small);
    ui.landmarks.state(Text("presses in {}", loop_titles.at(index + 1)).english(), tally.english());
  }
  if (const auto losses = swapchain_losses(loop, comparison_->settings(index))) {
    const Rect corner = Rect(rect).cut_bottom(ui.px(20)).inset(ui.px(10), 0);
    ui.text(corner, *losses, TextStyle::small, palette::escape);
    ui.landmarks.state(Text("losses in {}", loop_titles.at(index + 1)).english(),
                       losses->english());
  }
  scenes_.at(index).read_pointer(ui, rect, loop.picture(), commands_);
}

void ComparePage::draw(Ui& ui, SceneRenderer& renderer) {
  if (!has_scene()) return;
  for (std::size_t i = 0; i < comparison_->size(); ++i) {
    const Picture& picture = comparison_->loop(i).picture();
    const Settings& settings = comparison_->settings(i);
    scenes_.at(i).draw(ui, renderer, picture,
                       settings.ghost && settings.smoothing != Smoothing::none);
    draw_foam_overlay(ui, *picture.snapshot, settings, scenes_.at(i).projection());
    draw_escapes(ui, picture, scenes_.at(i).projection(), comparison_->escapes(i), {});
    if (picture.snapshot->grip)
      ui.landmarks.state(Text("held in {}", loop_titles.at(i + 1)).english(), "yes");
  }
}

}  // namespace looplab
