// report_html. Everything that comes from a file or a command line goes through `escaped`.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/core/wording.hpp"
#include "engine/experiment/chart.hpp"
#include "engine/experiment/report.hpp"
#include "engine/figure/html.hpp"
#include "engine/load/load_options.hpp"

namespace looplab {
namespace {

struct ReportSubject {
  const Experiment& experiment;
  const SweepLog& log;
  std::vector<Case> cases = experiment.cases();

  Estimate at(std::size_t index, const Metric& metric) const {
    return estimate(experiment, cases[index], index, log.results, metric);
  }
  std::string name_of(std::size_t index) const {
    return escaped(experiment.factors.empty() ? experiment.name
                                              : experiment.label_of(cases[index]));
  }
};

std::string notes(const ReportSubject& subject) {
  const auto& [experiment, log, cases] = subject;
  std::set<std::string> lines;
  for (const Case& each : cases) {
    Settings settings = each.settings;
    log.calibration.apply_to(settings);
    if (settings.clock == ClockKind::modelled) {
      lines.insert(
          fmt::format("<b>Modelled.</b> Real physics on a virtual clock: times come from a cost "
                      "model{}, not from this computer.",
                      settings.device == Device::phone ? " of the phone" : ""));
    } else if (settings.emulated()) {
      const std::string frames =
          settings.main_factor < 1
              ? fmt::format(
                    "This computer multiplies more slowly than the phone, so it did {:.0f}% of the "
                    "multiplies.",
                    100 * settings.main_factor)
              : fmt::format("Frames took {:g} times as long.", settings.main_factor);
      lines.insert(fmt::format(
          "<b>Emulated phone.</b> Each stage did its real work and then stayed busy. {} Steps of "
          "{} took {:g} times as long.",
          frames, about(settings.engine).name, settings.sim_factor));
    } else if (!settings.has_render_queue()) {
      lines.insert("<b>Measured</b> on this computer, with no window.");
    }
    if (settings.has_render_queue())
      lines.insert(
          "<b>Emulated display.</b> A model of a GPU and a display says when each frame is shown.");
  }
  if (const CapturedLoad* load = experiment.base.load) {
    std::string line = fmt::format(
        "<b>Modelled from a capture.</b> Each frame's costs come from {}{}, which itself ran at "
        "{:.1f} FPS, with a 1% low of {:.1f}.",
        escaped(load->name()), load->process.empty() ? "" : " (" + escaped(load->process) + ')',
        load->fps, load->low_1_fps);
    for (const std::string& assumption : in_english(load->assumptions))
      line += ' ' + escaped(assumption);
    for (const std::string& warning : in_english(load->warnings)) line += ' ' + escaped(warning);
    lines.insert(line);
  }
  std::string html;
  for (const std::string& line : lines) html += fmt::format("<p class=\"note\">{}</p>\n", line);

  std::vector<std::string> warnings = warnings_about(experiment, log);
  if (log.results.size() < experiment.run_count()) {
    warnings.push_back(fmt::format("Incomplete: {} of {} runs are done.", log.results.size(),
                                   experiment.run_count()));
  }
  for (const std::string& warning : warnings) {
    html += fmt::format("<p class=\"note warning\"><b>Warning.</b> {}</p>\n", escaped(warning));
  }
  return html;
}

std::string crossing_text(const Chart& chart) {
  std::string text;
  for (const Series& series : chart.series) {
    if (!chart.has_crossings() || series.points.empty()) continue;
    text += fmt::format(" <b>{}</b> ", series.name.empty() ? "The curve" : escaped(series.name));
    if (series.crossings.empty()) {
      text += series.points[0].estimate.median >= playable_fps ? "stays at or above 30 FPS."
                                                               : "stays below 30 FPS.";
      continue;
    }
    text += "crosses 30 FPS at about ";
    for (std::size_t i = 0; i < series.crossings.size(); ++i) {
      text += (i > 0 ? " and " : "") + rounded_label(series.crossings[i]);
    }
    text += '.';
  }
  return text;
}

std::string figures(const ReportSubject& subject) {
  std::string html;
  for (const Chart& chart : charts_of(subject.experiment, subject.log.results))
    html += report_figure(figure_of(chart), crossing_text(chart));
  return html;
}

/// True for the two cells that the calibration is made to match.
bool is_fitted(const Settings& settings, const Metric& metric) {
  if (settings.device != Device::phone || !settings.has_simulator()) return false;
  return metric.key == "main_fps" ? settings.overload == phone::multiplies && settings.emulated()
                                  : metric.key == "sim_fps" && settings.objects == phone::objects;
}

std::string published_table(const ReportSubject& subject) {
  std::string rows;
  for (std::size_t i = 0; i < subject.cases.size() && !subject.experiment.published.empty(); ++i) {
    for (const Metric& metric : all_metrics()) {
      const Estimate found = subject.at(i, metric);
      if (!found.published || found.runs == 0) continue;
      const long percent =
          *found.published > 0 ? std::lround((found.median / *found.published - 1) * 100) : 0;
      const std::string error = *found.published == 0 ? "–"
                                : percent == 0        ? "0%"
                                                      : fmt::format("{:+}%", percent);
      rows += fmt::format(
          "<tr><th>{}</th><th>{}{}</th><td>{:g}</td><td>{}</td><td>{}</td></tr>\n",
          subject.name_of(i), escaped(metric.label),
          is_fitted(subject.cases[i].settings, metric) ? " <small>(fitted)</small>" : "",
          *found.published, value_text(found.median, metric), error);
    }
  }
  if (rows.empty()) return {};
  return fmt::format(
      "<section><h2>Against the published figures</h2>\n<p>Source: "
      "{}</p>\n<table><thead><tr><th>Case</th><th>Metric</th>"
      "<td>Published</td><td>Ours</td><td>Error</td></tr></thead>\n{}</table></section>\n",
      escaped(subject.experiment.published_source), rows);
}

/// Each once, with what it is charted against.
std::vector<const Metric*> charted_metrics(const Experiment& experiment) {
  std::vector<const Metric*> metrics;
  const auto add = [&](const Metric* metric) {
    if (metric != nullptr && std::ranges::count(metrics, metric) == 0) metrics.push_back(metric);
  };
  std::ranges::for_each(experiment.charts, add);
  std::ranges::for_each(experiment.chart_options, add, &ChartOptions::against);
  return metrics;
}

std::string case_table(const ReportSubject& subject) {
  const std::vector<const Metric*> metrics = charted_metrics(subject.experiment);
  std::string html =
      "<section><h2>All cases</h2>\n<div "
      "class=\"wide\"><table><thead><tr><th>Case</th><td>Runs</td>";
  for (const Metric* metric : metrics) html += fmt::format("<td>{}</td>", escaped(metric->label));
  html += "</tr></thead>\n";
  for (std::size_t i = 0; i < std::min(subject.cases.size(), subject.log.results.size()); ++i) {
    html += fmt::format("<tr><th>{}</th><td>{}</td>", subject.name_of(i),
                        subject.at(i, all_metrics()[0]).runs);
    for (const Metric* metric : metrics) {
      const Estimate found = subject.at(i, *metric);
      if (found.runs == 0) {
        html += "<td>–</td>";
        continue;
      }
      html += fmt::format("<td>{} <small>{}{}{}</small></td>", value_text(found.median, *metric),
                          value_text(found.low, *metric), found.low < 0 ? " to " : "–",
                          value_text(found.high, *metric));
    }
    html += "</tr>\n";
  }
  return html +
         "</table></div>\n<p><small>The median, then the lowest and highest run. results.csv has "
         "every run.</small></p></section>\n";
}

std::string method(const ReportSubject& subject) {
  const auto& [experiment, log, cases] = subject;
  std::string settings;
  for (const Setting& setting : all_settings()) {
    const double value = setting.get(cases[0].settings);
    const auto same = [&](const Case& each) { return setting.get(each.settings) == value; };
    if (!std::ranges::all_of(cases, same) || setting.is_replaced_by_load(cases[0].settings) ||
        (value == setting.get({}) && setting.group != SettingGroup::basic))
      continue;
    settings += setting.describe(value) + "; ";
  }
  const bool seed_varies = std::ranges::any_of(
      cases, [&](const Case& each) { return each.settings.seed != subject.experiment.base.seed; });
  std::string html = "<section><h2>Method</h2>\n<dl>\n";
  const auto item = [&](std::string_view term, const std::string& text) {
    html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", term, escaped(text));
  };
  const bool scene_varies = std::ranges::any_of(
      cases, [&](const Case& each) { return each.scene != subject.cases[0].scene; });
  item("Scene", scene_varies ? "Varied" : cases[0].scene->name);
  item("Engine", log.engines);
  item("Settings", settings + "the rest varied or at their defaults");
  const std::string length =
      experiment.simulated
          ? fmt::format("{:g} s of simulated time", to_seconds(*experiment.simulated))
          : fmt::format("{:g} s of warm-up, then {:g} s", to_seconds(experiment.warmup),
                        to_seconds(experiment.duration));
  item("Runs",
       fmt::format("{} × {}, interleaved; each {}", count_of(std::ssize(cases), "case", "cases"),
                   count_of(experiment.repeats, "repeat", "repeats"), length));
  item("Seed", (seed_varies ? "Varied" : std::to_string(experiment.base.seed)) +
                   ", and one more in each repeat");
  item("Machine", log.machine);
  item("Build", log.build);
  item("Started", log.started);
  return html + fmt::format("<dt>Command</dt><dd><code>{}</code></dd>\n</dl></section>\n",
                            escaped(log.command));
}

}  // namespace

std::string report_html(const Experiment& experiment, const SweepLog& log) {
  const ReportSubject subject{experiment, log};
  return report_page("Looplab experiment", experiment.name, experiment.description,
                     notes(subject) + figures(subject) + published_table(subject) +
                         case_table(subject) + method(subject));
}

}  // namespace looplab
