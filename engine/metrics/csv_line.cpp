#include "engine/metrics/csv_line.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cmath>
#include <iterator>
#include <utility>

#include "engine/settings/setting.hpp"

namespace looplab {

bool CsvLine::start_cell(Column column) {
  if (!std::exchange(first_, false)) out_ += ',';
  if (part_ == Part::header) out_.append(column.stem).append(column.suffix);
  return part_ == Part::values;
}

void CsvLine::text(Column column, std::string_view value) {
  if (!start_cell(column)) return;
  constexpr auto none = std::string_view::npos;
  // Semicolons and tabs too: some spreadsheets split on them.
  const bool quoted = value.find_first_of(",;\t\"\r\n") != none;
  const std::size_t first = value.find_first_not_of(" \t\r\n");
  if (quoted) out_ += '"';
  if (first != none && std::string_view("=+-@").find(value[first]) != none) out_ += '\'';
  for (const char c : value) {
    const bool control =
        std::iscntrl(static_cast<unsigned char>(c)) != 0 && c != '\t' && c != '\r' && c != '\n';
    out_.append(c == '"' ? 2 : 1, control ? '?' : c);
  }
  if (quoted) out_ += '"';
}

void CsvLine::count(Column column, std::int64_t value) {
  if (start_cell(column)) fmt::format_to(std::back_inserter(out_), "{}", value);
}

void CsvLine::number(Column column, std::optional<double> value, int decimals) {
  if (start_cell(column) && value && !std::isnan(*value)) {
    fmt::format_to(std::back_inserter(out_), "{:.{}f}", *value, decimals);
  }
}

void CsvLine::ms(Column column, std::optional<Duration> value) {
  number(column, value ? std::optional(to_ms(*value)) : std::nullopt, 4);
}

void CsvLine::setting(const Setting& setting, const Settings& settings) {
  if (!start_cell(setting.column)) return;
  const double value = setting.get(settings);
  if (setting.choices.empty()) {
    fmt::format_to(std::back_inserter(out_), "{}", value);
  } else {
    out_ += setting.choice_name(value);
  }
}

void CsvLine::engine(EngineKind engine) {
  static const Setting& column = setting_named("engine");
  setting(column, {.engine = engine});
}

void CsvLine::load(const Settings& settings) {
  text("load", settings.load != nullptr ? settings.load->name() : "");
  text("process", settings.load != nullptr ? std::string_view(settings.load->process) : "");
}

void CsvLine::end() {
  out_ += "\r\n";
  first_ = true;
}

}  // namespace looplab
