#include "app/ui/experiments/experiments_page.hpp"

#include "app/platform/browser.hpp"
#include "app/ui/experiments/experiment_form.hpp"
#include "app/ui/kit/engine_labels.hpp"
#include "app/ui/kit/plot.hpp"
#include "app/ui/kit/toolbar.hpp"
#include "engine/core/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"
#include "engine/experiment/experiment_file.hpp"

namespace looplab {
namespace {

void download_results(Ui& ui, const SweepJob& job) {
  hand_over(job.folder / "results.csv");
  hand_over(job.folder / "report.html");
  ui.notify("Sent the results and the report to your downloads");
}

void show_progress(Ui& ui, Stack& stack, const SweepJob& job) {
  const SweepProgress& progress = job.progress;
  Rect bar = stack.row(ui.px(6), ui.gap());
  ui.rounded(bar, palette::control);
  const float share = static_cast<float>(progress.done) / static_cast<float>(progress.total);
  if (share > 0) ui.rounded(bar.cut_left(bar.width() * share), palette::touched);

  Rect line = stack.row(ui.px(18), ui.gap());
  ui.flow(line, Text("{} of {} runs", progress.done, progress.total), TextStyle::body,
          palette::text);
  if (job.running()) {
    ui.text(line, verbatim(progress.time_left()), TextStyle::body, palette::muted, Align::right);
    if (!progress.doing.empty()) stack.paragraph(Text("Now: {}", translated(progress.doing)));
  } else if (progress.done > 0 && browser() != nullptr) {
    if (button(ui, stack.row(ui.px(28), ui.pad()),
               {"Download the results", "The table of all runs, and the report.", Icon::save}))
      download_results(ui, job);
  } else if (progress.done > 0) {
    stack.paragraph(Text("results.csv and report.html are in {}", job.folder.string()));
  }
  for (const std::string& warning : progress.warnings)
    stack.paragraph(verbatim(warning), palette::warning);
}

void announce_end(Ui& ui, const SweepJob& job) {
  if (browser() != nullptr && job.progress.done > 0)
    download_results(ui, job);  // or they would go with the tab
  if (!job.failure.empty()) {
    ui.warn(Text("The experiment stopped: {}", job.failure));
  } else if (browser() == nullptr) {
    ui.notify(Text("{}; the report is {}",
                   translated(job.progress.done == job.progress.total ? "Finished" : "Cancelled"),
                   (job.folder / "report.html").string()));
  }
}

Origin origin_of(const SweepJob& job) { return job.name.empty() ? Origin::user : Origin::built_in; }

Text forecast_text(Seconds time) {
  const auto seconds = std::llround(std::ceil(time.count()));
  if (seconds < 100) return Text("It will take about {} s.", seconds);
  if (seconds < 6000) return Text("It will take about {} min.", (seconds + 30) / 60);
  return Text("It will take about {:.1f} hours.", time.count() / 3600);
}

}  // namespace

ExperimentsPage::ExperimentsPage(std::filesystem::path folder, Dialogs& dialogs,
                                 Background& background, ExperimentFiles& files,
                                 std::function<PresentScene()> present)
    : folder_(std::move(folder)),
      dialogs_(dialogs),
      background_(background),
      files_(files),
      present_(std::move(present)) {
  for (const std::string_view name : built_in_names("experiment"))
    jobs_.emplace_back(background_, load_experiment(std::string(name)), std::string(name));
}

void ExperimentsPage::turn_away() {
  jobs_[chosen_].stop_forecast();
  jobs_[chosen_].cancel();
}

void ExperimentsPage::choose(std::size_t job) {
  turn_away();
  chosen_ = job;
  chart_ = 0;
}

void ExperimentsPage::make_own(Experiment experiment) {
  choose(0);
  if (has_own()) jobs_.pop_back();
  jobs_.emplace_back(background_, std::move(experiment));
  choose(jobs_.size() - 1);
}

void ExperimentsPage::begin_own(const Experiment& experiment, const Document::Then& then) {
  files_.ask_to_save_then([this, experiment, then] {
    files_.begin(experiment);
    make_own(experiment);
    if (then) then();
  });
}

void ExperimentsPage::start_new() {
  try {
    begin_own(checked(new_experiment(present_())));
  } catch (const Error& problem) {
    dialogs_.tell("No experiment can be made of this scene", verbatim(printable(problem.what())));
  }
}

void ExperimentsPage::start_with_load(const CapturedLoad& load) {
  Experiment experiment = load_experiment("loops");
  experiment.base.load = &load;
  experiment.drop_stand_in_costs();
  experiment.name = printable(load.name());
  experiment.description.clear();
  experiment.duration = std::chrono::ceil<std::chrono::seconds>(
      std::min<Duration>(load.length, std::chrono::minutes(5)));
  begin_own(checked(experiment));
}

// A built-in experiment is saved as a copy, which is then the user's own to change.
void ExperimentsPage::save() {
  if (origin_of(jobs_[chosen_]) == Origin::user) {
    files_.save_as();
  } else {
    begin_own(jobs_[chosen_].experiment, [this] { files_.save_as(); });
  }
}

bool ExperimentsPage::take_shortcut(Action action) {
  if ((action != Action::save_scene && action != Action::save_scene_as) || !is_editing())
    return false;
  save();
  return true;
}

void ExperimentsPage::pause() {
  if (!jobs_[chosen_].running()) return;
  jobs_[chosen_].cancel();
  paused_ = true;
}

void ExperimentsPage::show(Ui& ui, const Layout& usual, std::vector<Action>& actions) {
  if (std::optional<Experiment> read = files_.take_read()) make_own(std::move(*read));
  if (files_.is_reading()) {
    show_reading(ui, {usual.page.min, {usual.controls.max.x, usual.page.max.y}});
    status_bar(ui, usual, {}, "The sandbox is suspended");
    return;
  }
  const Layout layout = usual.with_side_panel(ui, "experiments");
  if (SweepJob& ended = jobs_[chosen_]; ended.update()) {
    const bool finished = ended.progress.done > 0 && !ended.resumable();
    if (std::exchange(paused_, false) && ended.failure.empty() && !finished) {
      ended.start(folder_);
    } else {
      announce_end(ui, ended);
    }
  }
  Rect page = layout.page;
  // The form comes first, so that what is left in a field counts when Start is clicked.
  if (SweepJob& own = jobs_[chosen_]; is_editing()) {
    if (auto edited =
            experiment_form(ui, page.cut_left(ui.px(330)), own.experiment, own.idle, present_)) {
      files_.edit(*edited);
      own.edit(std::move(*edited));
    }
  }
  show_controls(ui, layout.controls);
  show_charts(ui, page);

  SweepJob& job = jobs_[chosen_];
  if (std::ranges::count(actions, Action::dismiss) != 0) job.cancel();
  Toolbar(ui, layout, actions).timing_badge(job.experiment.base);
  const std::string file = files_.path().empty() ? "FILE" : shell_word(files_.path().string());
  const Text command("From a terminal: looplab sweep {} --out DIR",
                     job.name.empty() ? file : job.name);
  status_bar(ui, layout, browser() == nullptr ? TextView(command) : TextView(),
             "The sandbox is suspended");
  ui.landmarks.state("runs", std::to_string(job.progress.done));
  ui.landmarks.state("runs planned", std::to_string(job.progress.total));
}

Text ExperimentsPage::source_of_plots() const {
  const Experiment& experiment = jobs_[chosen_].experiment;
  return Text("Experiment: {}. {}", text_from(origin_of(jobs_[chosen_]), experiment.name),
              basis_note(experiment.base));
}

void ExperimentsPage::show_reading(Ui& ui, Rect rect) {
  Rect rest = Rect::around(rect.centre(), {rect.width(), ui.px(72)});
  ui.text(rest.cut_top(ui.px(28), ui.pad()), "Reading the experiment and its capture…",
          TextStyle::body, palette::muted, Align::centre);
  const Button cancel{"Cancel", "Stop reading.", Icon::none, "Esc"};
  if (button(ui, Rect::around(rest.centre(), {button_width(ui, cancel), rest.height()}), cancel) ||
      ui.pressed(SDLK_ESCAPE))
    files_.cancel_reading();
}

void ExperimentsPage::show_file_buttons(Ui& ui, Rect row) {
  const bool idle = !jobs_[chosen_].running();
  if (button(ui, row.column(0, 3, ui.tight()),
             {"New",
              "Start an experiment from the sandbox's scene and settings.",
              Icon::none,
              {},
              false,
              idle}))
    start_new();
  if (button(ui, row.column(1, 3, ui.tight()),
             {"Open…", "Open an experiment file.", Icon::none, "Ctrl+O", false, idle}))
    files_.ask_to_open();
  if (button(ui, row.column(2, 3, ui.tight()),
             {"Save…",
              "Save the file that looplab sweep reads. A built-in experiment becomes a copy that "
              "you can change.",
              Icon::none, verbatim(is_editing() ? "Ctrl+S" : ""), false, idle}))
    save();
}

void ExperimentsPage::show_list(Ui& ui, Stack& stack) {
  const bool running = jobs_[chosen_].running();
  for (std::size_t i = 0; i < jobs_.size(); ++i) {
    const Experiment& experiment = jobs_[i].experiment;
    const Origin origin = origin_of(jobs_[i]);
    const Text own("Yours: {}", printable(experiment.name));
    const Button entry{
        .label = origin == Origin::user ? TextView(own) : translated(experiment.name),
        .help = experiment.description.empty() ? TextView(own)
                                               : text_from(origin, experiment.description),
        .primary = i == chosen_,
        .enabled = !running || i == chosen_};
    if (button(ui, stack.row(ui.px(26), ui.tight()), entry) && i != chosen_) choose(i);
  }
  stack.row(0, ui.gap());
}

void ExperimentsPage::show_controls(Ui& ui, Rect rect) {
  if (rect.width() <= 0) return;
  Stack stack(ui, "experiments", rect);
  show_file_buttons(ui, stack.row(ui.px(28), ui.pad()));
  stack.divider();
  show_list(ui, stack);

  SweepJob& job = jobs_[chosen_];
  const bool running = job.running();
  const Experiment& experiment = job.experiment;
  if (!experiment.description.empty())
    stack.paragraph(text_from(origin_of(job), experiment.description), palette::text);
  stack.paragraph(
      Text("{} cases in {} runs; each run is {:g} s of {} time.", experiment.case_count(),
           experiment.run_count(),
           to_seconds(experiment.simulated.value_or(experiment.warmup + experiment.duration)),
           translated(experiment.simulated                       ? "simulated"
                      : experiment.base.clock == ClockKind::real ? "real"
                                                                 : "virtual")));
  const std::optional<Seconds> time = job.forecast();
  const Rect line = stack.row(ui.px(18), ui.gap());
  if (time) {
    ui.text(line, forecast_text(*time));
    ui.tooltip(line,
               "An estimate. Runs that are not of a set real time are judged from a short trial.");
    ui.landmarks.state("forecast", forecast_text(*time).english());
  } else if (job.forecasting()) {
    ui.text(line, "Estimating its time…", TextStyle::body, palette::muted);
  }
  const Rect place = stack.row(ui.px(36), ui.pad());
  if (running) {
    if (button(ui, place, {"Cancel", "Stop, and keep the runs that are done.", Icon::stop, "Esc"}))
      job.cancel();
  } else if (button(ui, place,
                    {translated(job.resumable() ? "Continue" : "Start"),
                     "Run the cases one at a time, with nothing else running.", Icon::play})) {
    job.start(folder_);
  }
  show_progress(ui, stack, job);
}

void ExperimentsPage::show_charts(Ui& ui, Rect rect) {
  const SweepJob& job = jobs_[chosen_];
  chart_ = std::min(chart_, job.charts.size() - 1);
  rect = rect.inset(ui.gap());
  std::vector<TextView> titles;
  titles.reserve(job.charts.size());
  for (const Figure& chart : job.charts) titles.push_back(chart.title);
  Rect strip = rect.cut_top(ui.px(32), ui.tight());
  float width = 0;
  for (const TextView title : titles) width += ui.text_width(title) + 2 * ui.pad();
  if (width <= strip.width()) {
    tabs(ui, strip, "chart", titles, chart_);
  } else {
    const Rect list = strip.cut_left(std::min(strip.width(), ui.px(620)));
    chart_ = dropdown(ui, list, "chart", titles, chart_).value_or(chart_);
  }
  ui.card(rect);
  const Plot plot(ui, rect.inset(ui.px(20), ui.pad()), job.charts.at(chart_), Medium::panel);
  if (job.progress.done == 0 && !job.running()) {
    ui.text(plot.area(), "Press Start, and the points appear as they are measured.",
            TextStyle::body, palette::muted, Align::centre);
  }
}

}  // namespace looplab
