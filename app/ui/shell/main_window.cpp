#include "app/ui/shell/main_window.hpp"

#include <algorithm>

#include "app/platform/browser.hpp"
#include "app/ui/kit/toolbar.hpp"
#include "app/ui/shell/menus.hpp"
#include "app/ui/shell/page_numbers.hpp"
#include "engine/core/wording.hpp"

namespace looplab {

MainWindow::MainWindow(Window& window, Runner& runner, MeasurementWriter& writer,
                       RecordingWriter& recording, LoadsInUse& loads, Background& background,
                       const WindowOptions& options)
    : window_(window),
      runner_(runner),
      background_(background),
      chosen_scale_(options.ui_scale),
      gui_(window),
      ui_(gui_),
      recording_(recording),
      preferences_(options.config_folder, !options.from_link),
      exporter_(writer, dialogs_, preferences_, options),
      appearance_(window, gui_, preferences_.values, options),
      editor_(runner.shared_scene(), origin_of_scene(options.scene.string())),
      traces_(panels_.plots.graph_panel(), dialogs_, options.export_folder,
              options.recovery_folder),
      files_(
          editor_, [this]() -> const Settings& { return panels_.own_settings(); }, traces_,
          dialogs_, preferences_, options.scene, options.recovery_folder),
      experiment_files_(dialogs_, background, options.export_folder, options.recovery_folder),
      lesson_file_(dialogs_, options.export_folder, options.recovery_folder),
      lessons_(world_, panels_, runner.meter(), dialogs_, background, preferences_.values,
               options.sheets_folder),
      compare_(runner, dialogs_, options.export_folder, options.ask_user),
      replay_(recording, background, options.export_folder),
      experiments_(options.export_folder, dialogs_, background, experiment_files_,
                   [this] {
                     return PresentScene{editor_.shared_scene(), editor_.is_built_in(),
                                         panels_.own_settings()};
                   }),
      captures_(dialogs_, background, loads, options.export_folder),
      symptom_(options.ask_user),
      lesson_editor_(lesson_file_, editor_, panels_, dialogs_, background, options.ask_user),
      file_to_open_(options.file),
      may_rest_(options.may_rest) {
  if (preferences_.values.page == build_page)
    page_ = build_page;  // the others would not start the run
  ui_.panels = preferences_.values.panels;
  if (preferences_.problem) ui_.warn(*preferences_.problem);
  if (options.config_folder.empty())
    preferences_.values.hint_dismissed = true;  // it would come every time
  if (options.lesson) {
    lessons_.open(*options.lesson, options.lesson_path);
    page_ = lessons_page;
  }
  if (options.symptom != nullptr) {
    symptom_.open(*options.symptom);
    page_ = symptom_page;
  }
  if (!options.replay.empty()) {
    replay_.open_file(options.replay);
    page_ = replay_page;
  }
  if (!options.capture.empty()) {
    captures_.open(options.capture, options.capture_frames);
    page_ = captures_page;
  }
  if (!options.link_problem.empty())
    dialogs_.tell("This link cannot be opened", verbatim(printable(options.link_problem)));
  if (browser() != nullptr) preferences_.values.recent = browser()->saved_documents();
  if (!gui_.has_system_font())
    ui_.warn("No font was found. Unpack the whole archive, or install fonts-inter.");
  // A virtual clock stands still by itself.
  if (runner.settings().clock == ClockKind::real) window_.while_held = [this] { runner_.hold(); };
}

MainWindow::~MainWindow() {
  window_.while_held = {};
  if (!appearance_.presenting())
    preferences_.values.size = {static_cast<int>(window_.size().x),
                                static_cast<int>(window_.size().y)};
  preferences_.save();
}

void MainWindow::frame() {
  if (const auto escape = panels_.take_clicked_escape();
      escape && world_.pace() == Pace::live && page_ != lessons_page) {
    runner_.try_suspend();
    replay_.open_run(&*escape);
    page_ = replay_page;
  }
  if (exporter_.has_png()) {
    runner_.try_suspend();  // or the time that it takes would be measured as a slow frame
    exporter_.save_png(gui_);
  }
  if (sleep_if_idle()) return;
  const Pace pace = page().pace();
  // Files are read and written between two frames of the run, so that it measures none of that.
  const bool has_chore = dialogs_.has_chosen() || screenshot_wanted_;
  if (pace == Pace::live && !runner_.done() && !has_chore && !dialog_needs_run_held()) {
    background_.update(false);
    const Time begin = runner_.clock().now();
    runner_.frame(*this);
    last_frame_took_ = runner_.clock().now() - begin;
    return;
  }
  runner_.try_suspend();
  idle_limiter_.rates.cap = pace == Pace::sparing ? 6 : 60;
  idle_limiter_.wait_for_frame();
  frame_without_runner();
}

double MainWindow::frame_rate() {
  if (resting_ || page().pace() != Pace::live) return idle_limiter_.rates.cap;
  const Settings& settings = runner_.settings();
  const double cap = settings.frame_cap() > 0 ? settings.frame_cap() : HUGE_VAL;
  return settings.display_sets_rate() ? std::min(cap, settings.display_hz) : cap;
}

void MainWindow::pause() {
  experiments_.pause();
  if (runner_.suspended()) return;
  if (window_.while_held) window_.while_held();
  runner_.try_suspend();
}

// The run goes on behind a dialog, exactly as it was. Only if that would leave the dialog unable to
// take its answer does the run stand still, and then its clock does too.
bool MainWindow::dialog_needs_run_held() const {
  using namespace std::chrono_literals;
  return dialogs_.any_open() && (last_frame_took_ > 1500ms || frame_was_cut_);
}

bool MainWindow::sleep_if_idle() {
  using namespace std::chrono_literals;
  if (!may_rest_ || !page().still() || !gui_.idle() || !ui_.player.listener.empty() || long_wait())
    changed_at_ = wall_.now();
  resting_ = wall_.now() - changed_at_ > 1500ms;
  if (!resting_) return false;

  runner_.try_suspend();
  // The wait is short, so that a signal is noticed. The rare frames pick up notices.
  if (Window::wait_for_event(250)) {
    changed_at_ = wall_.now();
    resting_ = false;
  } else if (wall_.now() - drawn_at_ > 2s) {
    frame_without_runner();
  }
  return resting_;
}

std::optional<Text> MainWindow::long_wait() const {
  constexpr std::chrono::seconds worth_saying{1};
  if (const Duration step = runner_.step_under_way(); step > worth_saying) {
    return Text(
        "Waiting for a physics step, which has taken {:.0f} s so far. Changes take effect after "
        "it.",
        to_seconds(step));
  }
  if (const Duration overdue = background_.overdue(); overdue > worth_saying) {
    return Text(
        "An earlier job has been in a physics step for {:.0f} s. It slows the sandbox, and "
        "experiments wait for it.",
        to_seconds(overdue));
  }
  return std::nullopt;
}

void MainWindow::frame_without_runner() {
  background_.update(runner_.suspended());
  const bool takes_screenshot = std::exchange(screenshot_wanted_, false);
  read_input();
  draw(runner_.picture());
  if (takes_screenshot) exporter_.save_screenshot(window_.read_pixels());
  present();
  drawn_at_ = wall_.now();
}

void MainWindow::read_input() {
  appearance_.apply(ui_);
  const Rect whole{{}, window_.size()};
  const Vec2 points = whole.size() * (1 / window_.units_per_point());
  const float scale =
      window_.units_per_point() *
      (appearance_.presenting() ? presentation_scale(points) : scale_for(points, chosen_scale_));
  gui_.begin_frame(scale);
  ui_.begin_frame(scale, whole);
  exporter_.report(ui_);
  play_.begin_frame();

  actions_.clear();
  ui_.dialog_has_keys = dialogs_.any_open();
  for (const KeyPress& key : gui_.keys()) {
    if (ui_.dialog_has_keys || (!page().uses_arrow_keys() && play_.start_with(key))) continue;
    if (const auto action = action_for(key); action && !page().take_shortcut(*action))
      actions_.push_back(*action);
  }
  if (help_open_) std::erase_if(actions_, changes_settings);  // it hides their controls
  if (gui_.close_requested()) actions_.push_back(Action::quit);
  layout_ = ui_.presenting && page().presents() ? Layout::for_presentation(ui_, whole)
                                                : Layout::usual(ui_, whole);
  show_toolbar();
  ui_.dialog_has_keys = ui_.dialog_has_keys || help_open_;
  page_shown_ = page_;
  page().show(ui_, layout_, actions_);
  ui_.dialog_has_keys = dialogs_.any_open();
  help_overlay(ui_, whole, page_ == lessons_page ? HelpTopic::lessons : HelpTopic::general,
               help_open_);
  if (std::optional<Figure> figure = std::exchange(ui_.figure_to_save, std::nullopt)) {
    figure->note = Text(page().source_of_plots());
    exporter_.ask_to_save(ui_.catalogue, std::move(*figure),
                          [this] { panels_.plots.graph_panel().data.mark_saved(); });
  }
  dialogs_.use_chosen(ui_);
  dialogs_.show(ui_, whole);
  for (const Action action : actions_) perform(action);
  follow_files();
  follow_captures_page();
  follow_lesson_pages();
  keep_work();  // before the frame's steps, which may never end
  play_.end_frame(ui_, page(), dialogs_.any_open() || help_open_);
  if (!dialogs_.any_open()) frame_was_cut_ = false;
  // Someone who is quitting should not wait for this frame's load to see the question.
  if (frame_was_cut_) runner_.hold();
}

void MainWindow::keep_work() {
  for (Document* document : documents()) {
    if (const auto problem = document->keep()) ui_.warn(*problem);
  }
  preferences_.values.page = tab_of(page_);
  if (preferences_.values.panels != ui_.panels) preferences_.values.panels = ui_.panels;
  preferences_.keep();
  if (browser() == nullptr) return;
  const bool sweeping = page_ == experiments_page && is_timing();
  browser()->guard_leaving(sweeping || std::ranges::any_of(documents_, &Document::is_at_risk));
}

const std::vector<Document*>& MainWindow::documents() {
  traces_.follow_graph();
  lesson_file_.follow_draft();
  documents_ = {&files_, &experiment_files_, &traces_, &lesson_file_};
  lessons_.add_sheets(documents_);
  return documents_;
}

void MainWindow::quit_after_asking(std::size_t first) {
  const std::vector<Document*>& all = documents();
  if (first < all.size()) {
    all[first]->ask_to_save_then([this, first] { quit_after_asking(first + 1); });
    return;
  }
  for (Document* document : all) document->close();
  closed_ = true;
}

void MainWindow::perform(Action action) {
  if (action == Action::show_lessons) {
    switch_page(lessons_page);
    lessons_.show_the_list();
  }
  if (action == Action::choose_scene) switch_page(gallery_page);
  if (action == Action::dismiss && page_ == gallery_page && !help_open_)
    page_ = page_before_gallery_;
  if (action == Action::open_scene && !dialogs_.any_open()) {
    browse(page_ == marks_page ? TextView("Open an answer sheet, or the lesson")
                               : TextView("Open a scene, lesson, experiment, recording or capture"),
           {{.ending = ".json"}, {.ending = recording_ending}, {.ending = ".csv"}});
  }
  if (action == Action::open_capture && !dialogs_.any_open())
    browse("Open a frame-time capture", {{.ending = ".csv"},
                                         {.ending = ".json"},
                                         {.ending = ".hml"},
                                         {.ending = ".txt"},
                                         {.ending = ".log"}});
  if (action == Action::export_as && !dialogs_.any_open())
    exporter_.ask_to_export(world_.history());
  appearance_.perform(action);
  if (action == Action::export_csv) exporter_.export_csv();
  if (action == Action::save_recording) exporter_.save_recording(recording_.so_far());
  if (action == Action::copy_link && !dialogs_.any_open()) copy_link();
  if (action == Action::open_manual && browser() != nullptr) browser()->open_manual();
  if (action == Action::toggle_play) play_.toggle();
  if (action == Action::screenshot) screenshot_wanted_ = true;
  if (action == Action::toggle_help) help_open_ = !help_open_;
  if (action == Action::dismiss) help_open_ = false;
  if (action == Action::save_handout && !dialogs_.any_open()) lessons_.ask_to_save_handout();
  // In a lesson, the work to save is the answer sheet.
  const bool saves = action == Action::save_scene || action == Action::save_scene_as;
  if (saves && page_ == lessons_page && !dialogs_.any_open() && lessons_.ask_to_save_sheet())
    return;
  if (saves && page_ == lessons_page && lessons_.is_trying() && !dialogs_.any_open()) {
    lesson_file_.save(ui_);
    return;
  }
  if (action == Action::quit) quit_after_asking(0);
  files_.perform(ui_, action);
}

void MainWindow::draw(const Picture& /*picture*/) {
  renderer_.begin_frame(window_.size(), window_.pixels_per_unit());
  renderer_.set_outline(ui_.presenting ? 2 * ui_.scale() : 1.3F * std::max(ui_.scale(), 1.0F));
  for (const Rect& ground : ui_.backgrounds) renderer_.fill(ground, palette::card);
  pages_.at(page_shown_)->draw(ui_, renderer_);
  notice_banner(ui_, layout_);
  if (const auto wait = long_wait()) waiting_banner(ui_, layout_, *wait);
  if (ui_.landmarks.wanted()) {
    ui_.landmarks.state("frame", std::to_string(ImGui::GetFrameCount()));
    ui_.landmarks.state("page",
                        page_ == gallery_page ? "Scenes" : page_titles.at(tab_of(page_)).english());
    ui_.landmarks.state("patches uploaded", std::to_string(renderer_.patches_uploaded()));
    ui_.landmarks.state("look",
                        fmt::format("{} {}{}", ui_.catalogue.code(),
                                    theme_names.at(static_cast<std::size_t>(palette::theme)),
                                    ui_.presenting ? " presenting" : ""));
    ui_.landmarks.state("title", files_.title());
    ui_.landmarks.state("resting", resting_ ? "yes" : "no");
    ui_.landmarks.state("help", help_open_ ? "yes" : "no");
    ui_.landmarks.state("notice", ui_.notice().text.english());
  }
  ui_.end_frame();
  draw_calls_ = renderer_.draw_calls() + gui_.render();
}

void MainWindow::present() { window_.present(); }

Duration MainWindow::refresh_period() const {
  const Settings& settings = runner_.settings();
  const int hz = settings.vsync && settings.clock == ClockKind::real ? window_.refresh_rate() : 0;
  return hz > 0 ? from_seconds(1.0 / hz) : Duration();
}

UserWants MainWindow::user_wants() {
  const auto is_queued = [this](Action action) {
    return std::ranges::any_of(gui_.queued_keys(),
                               [&](const KeyPress& key) { return action_for(key) == action; });
  };
  if (closed_ || Gui::close_is_queued() || is_queued(Action::quit)) {
    frame_was_cut_ = true;
    return UserWants::to_quit;
  }
  // In a dialog, that key is only typing.
  return !dialogs_.any_open() && is_queued(Action::clear_load) ? UserWants::less_load
                                                               : UserWants::nothing;
}

Image MainWindow::screenshot() {
  read_input();
  draw(runner_.picture());
  return window_.read_pixels();
}

}  // namespace looplab
