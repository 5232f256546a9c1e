// The parts of analysis.hpp that write text, JSON and CSV.
#include <fmt/core.h>

#include "engine/capture/analysis.hpp"
#include "engine/core/version.hpp"
#include "engine/core/wording.hpp"
#include "engine/meter/csv_line.hpp"
#include "engine/metrics/figures_json.hpp"

namespace looplab {
namespace {

using detail::OrderedJson;

OrderedJson text_or_null(const std::string& text) {
  return text.empty() ? OrderedJson() : OrderedJson(text);
}

OrderedJson chain_json(const SwapChain& chain) {
  return {{"process", text_or_null(chain.process)},
          {"process_id", text_or_null(chain.process_id)},
          {"swap_chain", text_or_null(chain.address)}};
}

OrderedJson capture_json(const Capture& capture) {
  OrderedJson root{{"looplab", version()},
                   {"file", capture.path.string()},
                   {"tool", capture.tool},
                   {"basis", capture.basis},
                   {"sampled", capture.is_sampled()}};
  root.update(chain_json(capture.chosen));
  for (const CaptureFigure& figure : known_figures()) {
    // The other times are parts of the timings below.
    if (figure.unit == CaptureFigure::Unit::ms && figure.key != "judder_ms") continue;
    root[std::string(figure.key)] =
        detail::json_number(figure.get(capture), figure.unit == CaptureFigure::Unit::count);
  }
  for (std::size_t i = 0; i < timings.size(); ++i) {
    const Spread& spread = capture.figures.timings[i];
    if (spread.count > 0 || (capture.is_own && timings.at(i).of_frame != nullptr))
      root[std::string(timings.at(i).key) + "_ms"] = detail::spread_json(spread);
  }
  root["histogram"] = {{"from_ms", Histogram::starts_ms},
                       {"frames", capture.figures.frame_histogram.counts}};
  root["others"] = OrderedJson::array();
  for (const SwapChain& other : capture.others) {
    root["others"].push_back(chain_json(other));
    root["others"].back()["frames"] = other.frames;
  }
  root["warnings"] = warnings_about(capture);
  root["notes"] = notes_about(capture);
  return root;
}

void describe_capture(CsvLine line, const Capture& capture, std::string_view name) {
  line.text("capture", name);
  line.text("tool", capture.tool);
  line.text("process", capture.chosen.process);
  line.text("process_id", capture.chosen.process_id);
  line.text("swap_chain", capture.chosen.address);
  line.text("basis", capture.basis);
  for (const CaptureFigure& figure : known_figures())
    line.number({figure.key}, figure.get(capture),
                figure.unit == CaptureFigure::Unit::count ? 0 : 4);
  line.end();
}

}  // namespace

std::string analysis_text(std::span<const Capture> captures) {
  const std::vector<std::string> names = names_of(captures);
  const bool several = captures.size() > 1;
  std::string text;
  std::string numbers = fmt::format("  {:22}", "");
  for (std::size_t i = 0; i < captures.size(); ++i) {
    const Capture& capture = captures[i];
    const std::string& process = capture.chosen.process;
    text += fmt::format("{}{}: {}{} ({})\n", several ? fmt::format("[{}] ", i + 1) : "", names[i],
                        process.empty() ? "" : process + ", ", capture.tool, capture.basis);
    for (const std::string& note : notes_about(capture)) text += fmt::format("  {}\n", note);
    numbers += fmt::format("{:>12}", fmt::format("[{}]", i + 1));
  }
  text += several ? '\n' + numbers + '\n' : "\n";
  for (const CaptureFigure* figure : table_figures(captures)) {
    text += fmt::format("  {:22}", figure->label);
    for (const Capture& capture : captures) text += fmt::format("{:>12}", figure->text(capture));
    text += '\n';
  }
  return text;
}

std::string analysis_json(std::span<const Capture> captures) {
  OrderedJson all = OrderedJson::array();
  for (const Capture& capture : captures) all.push_back(capture_json(capture));
  return detail::one_line(all.size() == 1 ? all.front() : all);
}

std::string analysis_csv(std::span<const Capture> captures) {
  const std::vector<std::string> names = names_of(captures);
  std::string text;
  describe_capture({text, CsvLine::Part::header}, {}, {});
  for (std::size_t i = 0; i < captures.size(); ++i)
    describe_capture({text, CsvLine::Part::values}, captures[i], names[i]);
  return text;
}

}  // namespace looplab
