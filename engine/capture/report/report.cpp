// Everything that comes from a file goes through `escaped`.
#include "engine/capture/report/report.hpp"

#include <fmt/core.h>

#include <fstream>

#include "engine/capture/analysis.hpp"
#include "engine/capture/charts.hpp"
#include "engine/core/error.hpp"
#include "engine/core/user_files.hpp"
#include "engine/experiment/html.hpp"

namespace looplab {
namespace {

constexpr std::string_view captures_title = "Frame-time captures";

std::string capture_notes(std::span<const Capture> captures, std::span<const std::string> names) {
  std::string html;
  for (std::size_t i = 0; i < captures.size(); ++i) {
    const Capture& capture = captures[i];
    std::string about = fmt::format("{} ({}).", capture.tool, capture.basis);
    if (!capture.chosen.process.empty()) about.insert(0, capture.chosen.process + ", ");
    for (const std::string& note : notes_about(capture)) about += ' ' + note;
    html += fmt::format("<p class=\"note\"><b>{}</b>: {}</p>\n", escaped(names[i]), escaped(about));
    for (const std::string& warning : warnings_about(capture)) {
      html += fmt::format("<p class=\"note warning\"><b>Warning for {}.</b> {}</p>\n",
                          escaped(names[i]), escaped(warning));
    }
  }
  return html;
}

std::string capture_table(std::span<const Capture> captures, std::span<const std::string> names) {
  std::string html = "<section><h2>Figures</h2>\n<div class=\"wide\"><table><thead><tr><th></th>";
  for (const std::string& name : names) html += fmt::format("<td>{}</td>", escaped(name));
  html += "</tr></thead>\n";
  for (const CaptureFigure* figure : table_figures(captures)) {
    html +=
        fmt::format("<tr><th title=\"{}\">{}</th>", escaped(figure->help), escaped(figure->label));
    for (const Capture& capture : captures)
      html += fmt::format("<td>{}</td>", figure->text(capture));
    html += "</tr>\n";
  }
  return html + "</table></div></section>\n";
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

std::string captures_report_html(std::span<const Capture> captures) {
  const std::vector<std::string> names = names_of(captures);
  std::string body = capture_notes(captures, names) + capture_table(captures, names);
  const Axis seconds = Axis::spanning(0, longest_length_s(captures), 8);
  body +=
      report_figure(frame_time_chart(captures, names, seconds, 700),
                    "Where frames crowd together, the line spans the shortest and the longest.");
  body += report_figure(histogram_chart(captures, names),
                        "The bins get wider to the right. A bin with any frame in it is visible.");
  if (have_costs(captures)) {
    body +=
        report_figure(cost_chart(captures, names, 120),
                      "Above the dashed line, the GPU took longer than the processor. Frames that "
                      "coincide are drawn once, and those beyond the axes are on the edge.");
  }
  return report_page(
      "Looplab analysis", captures_title,
      "The frame rates, lows and stutter of each capture, by Looplab's own definitions.", body);
}

void ReportFiles::refuse_if_taken() const {
  refuse_unless_it_has(table, "capture,tool,process,");
  refuse_unless_it_has(report, fmt::format("<title>{} ", captures_title));
}

void ReportFiles::write(std::span<const Capture> captures) const {
  refuse_if_taken();
  make_folder(table.parent_path());
  write_atomically(table, analysis_csv(captures));
  write_atomically(report, captures_report_html(captures));
}

}  // namespace looplab
