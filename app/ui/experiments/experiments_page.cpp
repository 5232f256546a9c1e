#include "app/ui/experiments/experiments_page.hpp"

#include "app/ui/experiments/chart_panel.hpp"
#include "app/ui/kit/engine_labels.hpp"
#include "app/ui/kit/status_bar.hpp"
#include "app/ui/kit/toolbar.hpp"
#include "engine/core/assets.hpp"

namespace looplab {
namespace {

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
    stack.paragraph(Text("Now: {}", translated(progress.doing)));
  } else if (progress.done > 0) {
    stack.paragraph(Text("results.csv and report.html are in {}", job.folder.string()));
  }
  for (const std::string& warning : progress.warnings)
    stack.paragraph(verbatim(warning), palette::warning);
}

void announce_end(Ui& ui, const SweepJob& job) {
  if (!job.failure.empty()) {
    ui.warn(Text("The experiment stopped: {}", job.failure));
  } else {
    ui.notify(Text("{}; the report is {}",
                   translated(job.progress.done == job.progress.total ? "Finished" : "Cancelled"),
                   (job.folder / "report.html").string()));
  }
}

}  // namespace

ExperimentsPage::ExperimentsPage(std::filesystem::path folder) : folder_(std::move(folder)) {
  for (const std::string_view name : built_in_names("experiment"))
    jobs_.emplace_back(std::string(name));
}

void ExperimentsPage::show(Ui& ui, const Layout& layout, std::vector<Action>& actions) {
  if (jobs_[chosen_].update()) announce_end(ui, jobs_[chosen_]);
  show_controls(ui, layout.controls);
  show_charts(ui, layout.page);

  SweepJob& job = jobs_[chosen_];
  if (std::ranges::count(actions, Action::dismiss) != 0) job.cancel();
  Toolbar(ui, layout, actions).timing_badge(job.experiment.base);
  status_bar(ui, layout, Text("From a terminal: looplab sweep {} --out DIR", job.name),
             "The sandbox is suspended");
  ui.landmarks.state("runs", std::to_string(job.progress.done));
}

Text ExperimentsPage::source_of_plots() const {
  const Experiment& experiment = jobs_[chosen_].experiment;
  return Text("Experiment: {}. {} {}.", translated(experiment.name), basis_note(experiment.base),
              TextView("Medians; whiskers span all runs"));
}

void ExperimentsPage::show_controls(Ui& ui, Rect rect) {
  ui.fill(rect.cut_left(1), palette::line);
  Stack stack(ui, "experiments", rect);
  stack.heading("Experiment");
  const bool running = jobs_[chosen_].running();
  for (std::size_t i = 0; i < jobs_.size(); ++i) {
    const Experiment& experiment = jobs_[i].experiment;
    const Button entry{.label = translated(experiment.name),
                       .help = translated(experiment.description),
                       .primary = i == chosen_,
                       .enabled = !running || i == chosen_};
    if (button(ui, stack.row(ui.px(30), ui.tight()), entry) && i != chosen_) {
      chosen_ = i;
      chart_ = 0;
    }
  }
  stack.row(0, ui.gap());

  SweepJob& job = jobs_[chosen_];
  const Experiment& experiment = job.experiment;
  stack.paragraph(translated(experiment.description), palette::text);
  stack.paragraph(
      Text("{} cases in {} runs; each run is {:g} s of {} time.", experiment.case_count(),
           experiment.run_count(),
           to_seconds(experiment.simulated.value_or(experiment.warmup + experiment.duration)),
           translated(experiment.simulated                       ? "simulated"
                      : experiment.base.clock == ClockKind::real ? "real"
                                                                 : "virtual")));
  stack.divider();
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
  rect = rect.inset(ui.gap());
  std::vector<Text> titles;
  titles.reserve(job.charts.size());
  for (const Chart& chart : job.charts) titles.push_back(chart_title(chart));
  Rect strip = rect.cut_top(ui.px(32), ui.tight());
  const std::vector<TextView> views(titles.begin(), titles.end());
  float width = 0;
  for (const TextView title : views) width += ui.text_width(title) + 2 * ui.pad();
  if (width <= strip.width()) {
    tabs(ui, strip, "chart", views, chart_);
  } else {
    const Rect list = strip.cut_left(std::min(strip.width(), ui.px(620)));
    chart_ = dropdown(ui, list, "chart", views, chart_).value_or(chart_);
  }
  chart_panel(ui, rect, job.charts.at(chart_));
  if (job.progress.done == 0 && !job.running()) {
    ui.text({rect.min, {rect.max.x, rect.centre().y + ui.px(90)}},
            "Press Start, and the points appear as they are measured.", TextStyle::body,
            palette::muted, Align::centre);
  }
}

}  // namespace looplab
