#include "engine/capture/detail/csv_header.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/capture/detail/cell_numbers.hpp"
#include "engine/capture/detail/csv_row.hpp"
#include "engine/capture/detail/plain_log.hpp"
#include "engine/core/utf8.hpp"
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

/// The column of a plain log's times. Lengths come before time stamps, and a unit before none.
std::optional<std::size_t> column_of_times(const std::vector<std::string>& names) {
  constexpr std::size_t widest_log = 8;  // many a wider table has a time, but no frame in each row
  std::optional<std::size_t> best;
  int best_rank = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::optional<TimeColumnName> name = time_column_named(names[i]);
    if (!name || (name->is_clock && names.size() > widest_log)) continue;
    const int rank = names[i] == "framems" ? 5 : (name->is_clock ? 1 : 3) + (name->unit ? 1 : 0);
    if (rank <= best_rank) continue;
    best = i;
    best_rank = rank;
  }
  return best;
}

std::string_view tool_of(const std::vector<std::string>& names, std::string_view line,
                         bool has_key_lines) {
  const auto has = [&](std::string_view name) { return std::ranges::count(names, name) != 0; };
  if (has("framems")) return has("snapshot") ? own_tool : log_tool;
  if (has("frametime") && (has("gamethreadtime") || has("events"))) return unreal_tool;
  if (has("fps") && has("frametime") && !has("frame") &&
      tidy(line).find("frametime") != std::string::npos)
    return mangohud_tool;
  if (names == std::vector<std::string>{"frame", "timems"} &&
      line.find("(ms)") != std::string_view::npos)
    return fraps_tool;
  // A plain log may have a frame_time and a gpu_ms, but no process, and none of the tools' names.
  const auto is_of_a_tool = [](const std::string& name) {
    constexpr std::array fields{Field::process,    Field::process_id, Field::swap_chain,
                                Field::frame_time, Field::processor,  Field::gpu};
    const std::optional<FieldName> known = field_named(name);
    return known && name != "frametime" && name != "gpums" &&
           std::ranges::count(fields, known->field) != 0;
  };
  if (std::ranges::none_of(names, is_of_a_tool) || std::ranges::none_of(names, names_frame_time))
    return log_tool;
  if (has_key_lines) return "CapFrameX";
  if (has("gpu0clkmhz") || has("renderqueuedepth")) return "FrameView";
  if (has("mscpubusy") || has("msbetweenappstart")) return "PresentMon";
  if (has("cpubusy")) return "PresentMon 2";
  return has("application") && has("msbetweenpresents") ? "PresentMon 1" : "CSV";
}

/// A name as short as "fps" or "frame" may mean something else in another tool's file.
bool is_written_by(std::string_view tool, Field field) {
  using enum Field;
  const bool is_unreals = field >= game_thread && field <= gpu_time;
  if (tool == unreal_tool) return is_unreals || field == frame_time;
  if (field == fps || field == elapsed_ns) return tool == mangohud_tool;
  if (field == loop) return tool == own_tool;
  if (field == basis || field >= frame_number) return tool == own_tool || tool == log_tool;
  return !is_unreals;
}

std::vector<CsvHeader::Column> columns_of(const CsvRow& row, const std::vector<std::string>& names,
                                          std::string_view tool, std::optional<std::size_t> times,
                                          const CaptureInput& input) {
  PerField<std::optional<std::pair<int, std::size_t>>> best;  // the rank and the column
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::optional<FieldName> known = field_named(names[i]);
    if (!known || !is_written_by(tool, known->field)) continue;
    auto& earlier = best[known->field];
    // Unreal's names differ in their punctuation, which is not compared.
    if (earlier && earlier->first == known->rank && tool != unreal_tool) {
      input.fail(input.line_number(), fmt::format("columns {} and {} are both named {}",
                                                  earlier->second + 1, i + 1, in_quotes(row[i])));
    }
    if (!earlier || known->rank < earlier->first) earlier = {known->rank, i};
  }
  if (times) best[Field::frame_time] = {0, *times};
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

/// A title such as "Frame time" looks like a header, unless the real one follows before any number.
/// A tool's header also wins over a vaguer one further up, as in a table about the capture.
bool is_only_a_title(const std::vector<std::string>& names, char separator, std::size_t column,
                     const CaptureInput& input) {
  if (std::ranges::count_if(
          names, [](const std::string& name) { return field_named(name).has_value(); }) > 1)
    return false;
  LineSplitter splitter;
  CsvRow row(separator);
  bool met_number = false;
  for (const std::string_view line : first_lines(input.peek().substr(0, 4096), true)) {
    row.read_alone(line);
    const std::vector<std::string> below = plain_names(splitter.split(line));
    met_number = met_number || (!row[column].empty() &&
                                (CellNumbers().read(row[column]) || time_of_day(row[column])));
    if (met_number && names_frame_time(names[column])) return false;
    if (std::ranges::any_of(below, names_frame_time) || (!met_number && column_of_times(below)))
      return true;
  }
  return !met_number && !names_frame_time(names[column]);
}

/// The first cells of a column, from the lines that follow.
std::vector<std::string> cells_ahead(const CaptureInput& input, char separator,
                                     std::size_t column) {
  std::vector<std::string> cells;
  std::size_t width = 0;
  CsvRow row(separator);
  for (const std::string_view line : first_lines(input.peek(), input.is_all_in_hand())) {
    row.read_alone(line);
    // A shorter row may have been cut within that cell.
    if (cells.empty()) width = row.size();
    if (row.size() >= width || column + 1 < row.size()) cells.emplace_back(row[column]);
  }
  return cells;
}

/// For a file that starts with one number in each line.
std::optional<CsvHeader> header_of_bare_numbers(const CaptureInput& input) {
  constexpr std::size_t lines_to_check = 5;
  const std::vector<std::string_view> lines = first_lines(input.peek(), input.is_all_in_hand());
  if (lines.size() < 2) return std::nullopt;
  // Some end each line with a comma.
  const char separator = lines[0].ends_with(',') ? ',' : ';';
  CsvRow row(separator);
  for (const std::string_view line :
       std::span(lines).first(std::min(lines.size(), lines_to_check))) {
    row.read_alone(line);
    if (row.filled() != 1 || !CellNumbers().read(row[0])) return std::nullopt;
  }
  return CsvHeader{
      .separator = separator,
      .tool = log_tool,
      .columns = {{0, Field::frame_time, "the frame time"}},
      .width = 1,
      .optional_from = 1,
      .time = understand_times({}, {.is_clock = true}, cells_ahead(input, separator, 0), input)};
}

std::optional<CsvHeader> header_in(std::string_view line, LineSplitter& splitter,
                                   bool has_key_lines, const CaptureInput& input) {
  const CsvRow& row = splitter.split(line);
  const std::vector<std::string> names = plain_names(row);
  const std::string_view tool = tool_of(names, line, has_key_lines);
  const bool is_plain = tool == log_tool || tool == fraps_tool;
  const std::optional<std::size_t> times =
      is_plain ? column_of_times(names)
               : std::ranges::find_if(names, names_frame_time) - names.begin();
  if (!times || is_only_a_title(names, splitter.separator(), *times, input)) return std::nullopt;

  CsvHeader header{.separator = splitter.separator(),
                   .tool = tool,
                   .columns = columns_of(row, names, tool, is_plain ? times : std::nullopt, input),
                   .width = names.size(),
                   .optional_from = first_optional(names),
                   .line = std::string(line)};
  if (is_plain) {
    header.time = understand_times(printable(valid_utf8(row[*times])),
                                   time_column_named(names[*times]).value_or(TimeColumnName()),
                                   cells_ahead(input, header.separator, *times), input);
  }
  return header;
}

}  // namespace

CsvHeader find_header(CaptureInput& input) {
  if (std::optional<CsvHeader> bare = header_of_bare_numbers(input)) return std::move(*bare);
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
    if (std::optional<CsvHeader> header = header_in(*line, splitter, has_key_lines, input))
      return std::move(*header);
  }
  if (first_line == 0) input.fail(0, "the file is empty");
  input.fail(first_line,
             "found no header with a column of frame times; write each frame's length in ms under "
             "the header frame_ms, or give the log of a tool that `looplab analyze --help` lists");
}

}  // namespace looplab::detail
