#include "engine/capture/detail/csv_header.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/capture/capture.hpp"
#include "engine/capture/detail/cell_numbers.hpp"
#include "engine/capture/detail/csv_row.hpp"
#include "engine/core/wording.hpp"

namespace looplab::detail {
namespace {

std::vector<std::string> plain_names(const CsvRow& row) {
  std::vector<std::string> names;
  names.reserve(row.filled());
  for (std::size_t i = 0; i < row.filled(); ++i) names.push_back(plain_name(row[i]));
  return names;
}

bool names_frame_time(const std::string& name) {
  const std::optional<FieldName> known = field_named(name);
  return known && known->field == Field::frame_time;
}

std::string_view tool_of(const std::vector<std::string>& names, bool has_key_lines) {
  const auto has = [&](std::string_view name) { return std::ranges::count(names, name) != 0; };
  if (has("framems")) return has("snapshot") ? own_tool : log_tool;
  if (has("frametime") && (has("elapsed") || has("fps"))) return sampling_tool;
  if (has_key_lines) return "CapFrameX";
  if (has("gpu0clkmhz") || has("renderqueuedepth")) return "FrameView";
  if (has("mscpubusy") || has("msbetweenappstart")) return "PresentMon";
  if (has("cpubusy")) return "PresentMon 2";
  return has("application") && has("msbetweenpresents") ? "PresentMon 1" : "CSV";
}

/// A name as short as "fps" or "frame" may mean something else in another tool's file.
bool is_written_by(std::string_view tool, Field field) {
  if (field == Field::fps || field == Field::elapsed_ns) return tool == sampling_tool;
  return tool == own_tool || tool == log_tool ||
         (field != Field::basis && field < Field::frame_number);
}

std::vector<CsvHeader::Column> columns_of(const CsvRow& row, const std::vector<std::string>& names,
                                          std::string_view tool, const CaptureInput& input) {
  PerField<std::optional<std::pair<int, std::size_t>>> best;  // the rank and the column
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::optional<FieldName> known = field_named(names[i]);
    if (!known || !is_written_by(tool, known->field)) continue;
    auto& earlier = best[known->field];
    if (earlier && earlier->first == known->rank) {
      input.fail(input.line_number(), fmt::format("columns {} and {} are both named {}",
                                                  earlier->second + 1, i + 1, in_quotes(row[i])));
    }
    if (!earlier || known->rank < earlier->first) earlier = {known->rank, i};
  }
  std::vector<CsvHeader::Column> columns;
  for (std::size_t i = 0; i < field_count; ++i) {
    if (const auto& found = best.at(i))
      columns.push_back({found->second, static_cast<Field>(i), printable(row[found->second])});
  }
  std::ranges::sort(columns, {}, &CsvHeader::Column::index);
  return columns;
}

/// In OCAT's files, which CapFrameX keeps, only the first row goes on to describe the computer. In
/// ours, a frame whose input was never answered has no press latency.
std::size_t first_optional(const std::vector<std::string>& names) {
  const std::array<std::string, 2> optional{"motherboard", "presslatencyms"};
  return static_cast<std::size_t>(std::ranges::find_first_of(names, optional) - names.begin());
}

/// Splits a line at whichever separator gives the most cells.
class LineSplitter {
 public:
  const CsvRow& split(std::string_view line) {
    for (CsvRow& row : rows_) {
      row.add_line(line);
      row.close();
    }
    widest_ = static_cast<std::size_t>(std::ranges::max_element(rows_, {}, &CsvRow::size) -
                                       rows_.begin());
    return rows_.at(widest_);
  }
  char separator() const { return separators.at(widest_); }

 private:
  // With a single column there is no separator to see, and a comma can only be a decimal one.
  static constexpr std::array separators{';', ',', '\t'};

  std::array<CsvRow, 3> rows_{CsvRow(separators[0]), CsvRow(separators[1]), CsvRow(separators[2])};
  std::size_t widest_ = 0;
};

/// A title such as "Frame time" looks like a header, unless the real one follows before any number.
bool is_only_a_title(const std::vector<std::string>& names, std::string_view below) {
  if (std::ranges::count_if(
          names, [](const std::string& name) { return field_named(name).has_value(); }) > 1)
    return false;
  const auto column =
      static_cast<std::size_t>(std::ranges::find_if(names, names_frame_time) - names.begin());
  LineSplitter splitter;
  for (below = below.substr(0, 4096); !below.empty();) {
    const std::string_view next = below.substr(0, below.find_first_of("\r\n"));
    below.remove_prefix(std::min(next.size() + 1, below.size()));
    const CsvRow& row = splitter.split(next);
    if (!row[column].empty() && CellNumbers().read(row[column])) return false;
    if (std::ranges::any_of(plain_names(row), names_frame_time)) return true;
  }
  return false;
}

}  // namespace

CsvHeader find_header(CaptureInput& input) {
  LineSplitter splitter;
  bool has_key_lines = false;
  std::int64_t first_line = 0;
  std::size_t bytes = 0;
  while (bytes <= CaptureLimits::line_kib << 10) {
    const std::optional<std::string_view> line = input.next_line();
    if (!line) break;
    bytes += line->size() + 1;
    if (line->find('\0') != std::string_view::npos)
      input.fail(input.line_number(), "not a text file; save it as CSV, in UTF-8");
    if (line->find_first_not_of(" \t,;") == std::string_view::npos) continue;
    if (first_line == 0) first_line = input.line_number();
    if (line->starts_with("//") || line->starts_with("\"//")) {
      has_key_lines = has_key_lines || line->find('=') != std::string_view::npos;
      continue;
    }

    const CsvRow& widest = splitter.split(*line);
    const std::vector<std::string> names = plain_names(widest);
    if (std::ranges::none_of(names, names_frame_time) || is_only_a_title(names, input.peek()))
      continue;
    const std::string_view tool = tool_of(names, has_key_lines);
    return {.separator = splitter.separator(),
            .tool = tool,
            .columns = columns_of(widest, names, tool, input),
            .width = names.size(),
            .optional_from = first_optional(names),
            .line = std::string(*line)};
  }
  if (first_line == 0) input.fail(0, "the file is empty");
  input.fail(first_line,
             "found no header with a column of frame times (MsBetweenPresents, FrameTime or "
             "frame_ms); a capture is a log of frames from PresentMon, FrameView, CapFrameX, "
             "MangoHud, a FrameMeter or --frames-csv");
}

}  // namespace looplab::detail
