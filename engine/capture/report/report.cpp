// Everything that comes from a file goes through `escaped`.
#include "engine/capture/report/report.hpp"

#include <fmt/core.h>

#include <cmath>
#include <fstream>

#include "engine/capture/analysis.hpp"
#include "engine/capture/charts.hpp"
#include "engine/core/error.hpp"
#include "engine/core/user_files.hpp"
#include "engine/figure/html.hpp"

namespace looplab {
namespace {

constexpr std::string_view captures_title = "Frame-time captures";

std::string findings_html(const Capture& capture) {
  std::string html;
  if (const Text verdict = verdict_on(capture); !verdict.english().empty())
    html += fmt::format("<p>{}</p>\n", escaped(std::string(verdict.english())));
  for (const Finding& finding : capture.findings) {
    const CauseInfo& cause = finding.info();
    html += fmt::format(
        "<p class=\"note{}\"><b>{}.</b> {}<br>{}{} <small>Lesson {}: {}.</small></p>\n",
        cause.is_fault ? " warning" : "", cause.title,
        escaped(std::string(finding.evidence.english())), cause.is_fault ? "Usual cure: " : "",
        cause.cure, cause.lesson, cause.lesson_title);
  }
  return html;
}

std::string capture_section(const Capture& capture, const std::string& name, bool is_baseline) {
  std::string about = fmt::format("{} ({}).", capture.tool, capture.basis);
  if (!capture.chosen.process.empty()) about.insert(0, capture.chosen.process + ", ");
  if (!capture.others.empty()) about += ' ' + note_of_others(capture);
  for (const std::vector<Text>& sentences : {notes_about(capture), capture.next_steps}) {
    for (const std::string& sentence : in_english(sentences)) about += ' ' + sentence;
  }
  std::string html =
      fmt::format("<section><h2>{}{}</h2>\n{}<p><small>{}</small></p>\n", escaped(name),
                  is_baseline ? ", the baseline" : "", findings_html(capture), escaped(about));
  for (const std::string& warning : in_english(warnings_about(capture)))
    html += fmt::format("<p class=\"note warning\"><b>Warning.</b> {}</p>\n", escaped(warning));
  return html + "</section>\n";
}

std::string capture_table(const Analysis& analysis, std::span<const std::string> names) {
  std::string html = "<section><h2>Figures</h2>\n<div class=\"wide\"><table><thead><tr><th></th>";
  for (const std::string& name : names) html += fmt::format("<td>{}</td>", escaped(name));
  html += "</tr></thead>\n";
  for (const CaptureFigure* figure : table_figures(analysis.captures)) {
    html +=
        fmt::format("<tr><th title=\"{}\">{}</th>", escaped(figure->help), escaped(figure->label));
    for (const Capture& capture : analysis.captures) {
      html += "<td>" + figure->text(capture);
      if (analysis.is_compared(capture) && !std::isnan(figure->get(capture)))
        html += fmt::format(" <small>{}</small>",
                            change_text(*figure, capture, analysis.captures.front()));
      html += "</td>";
    }
    html += "</tr>\n";
  }
  return html + "</table></div></section>\n";
}

/// One of all the captures, and then one of each that has a finding to mark.
std::string frame_time_figures(std::span<const Capture> captures,
                               std::span<const std::string> names) {
  constexpr int columns = 700;
  constexpr std::string_view caption =
      "The time on the screen, where the file has it. Where frames crowd together, the line spans "
      "the shortest and the longest.";
  const bool several = captures.size() > 1;
  std::string html =
      report_figure(frame_time_chart(captures, names, time_span(captures), columns,
                                     several ? std::nullopt : std::optional<std::size_t>(0)),
                    caption);
  for (std::size_t i = 0; several && i < captures.size(); ++i) {
    if (captures[i].findings.empty()) continue;
    const std::span one = captures.subspan(i, 1);
    Figure figure = frame_time_chart(one, names.subspan(i, 1), time_span(one), columns, 0);
    for (Figure::Series& series : figure.series) {
      if (series.colour == paper::of_series(0)) series.colour = paper::of_series(i);
    }
    figure.title = Text(verbatim("Findings in " + names[i]));
    html += report_figure(figure, "");
  }
  return html;
}

void refuse_unless_it_has(const std::filesystem::path& file, std::string_view mark) {
  if (std::error_code unknown; !std::filesystem::exists(file, unknown)) return;
  std::string start(512, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  if (start.find(mark) != std::string::npos) return;
  throw Error(
      ErrorCode::bad_path,
      fmt::format("{} is not from an analysis of captures; choose another folder", file.string()));
}

}  // namespace

std::string captures_report_html(const Analysis& analysis) {
  const std::span<const Capture> captures = analysis.captures;
  const std::vector<std::string> names = names_of(captures);
  std::string body;
  if (const std::string failure = shortfalls(analysis); !failure.empty()) {
    body += fmt::format("<p class=\"note warning\"><b>Failed</b>, as it is {}.</p>\n",
                        escaped(failure));
  } else if (analysis.tolerance) {
    body += fmt::format(
        "<p class=\"note\"><b>Passed.</b> No frame rate or 1% low is more than {:g}% under the "
        "baseline's.</p>\n",
        100 * *analysis.tolerance);
  }
  for (std::size_t i = 0; i < captures.size(); ++i)
    body += capture_section(captures[i], names[i], &captures[i] == analysis.baseline);
  body += frame_time_figures(captures, names) + capture_table(analysis, names);
  body += report_figure(histogram_chart(captures, names),
                        "The bins get wider to the right. A bin with any frame in it is visible.");
  if (have_costs(captures)) {
    body +=
        report_figure(cost_chart(captures, names, 120),
                      "Above the dashed line, the GPU took longer than the processor. Frames that "
                      "coincide are drawn once, and those beyond the axes are on the edge.");
  }
  return report_page("Looplab analysis", captures_title,
                     "What each capture shows, with its frame rates, lows and stutter by Looplab's "
                     "own definitions.",
                     body);
}

void ReportFiles::refuse_if_taken() const {
  refuse_unless_it_has(table, "capture,tool,process,");
  refuse_unless_it_has(report, fmt::format("<title>{} ", captures_title));
}

void ReportFiles::write(const Analysis& analysis) const {
  refuse_if_taken();
  make_folder(table.parent_path());
  write_atomically(table, analysis_csv(analysis.captures));
  write_atomically(report, captures_report_html(analysis));
}

}  // namespace looplab
