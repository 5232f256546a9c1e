// Builds RFC 4180 lines. Each cell is given with its column's name, so that one function describes
// both the header and the rows, and they cannot drift apart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/settings/settings.hpp"
#include "engine/time/time.hpp"

namespace looplab {

struct Setting;

/// A column's name in two parts, which saves joining them for every row.
struct Column {
  Column(const char* name) : stem(name) {}
  Column(std::string_view name, std::string_view ending = {}) : stem(name), suffix(ending) {}

  std::string_view stem;
  std::string_view suffix;
};

class CsvLine {
 public:
  enum class Part { header, values };

  /// Appends to `out`.
  CsvLine(std::string& out, Part part) : out_(out), part_(part) {}

  /// Quoted if need be, and kept from being run as a spreadsheet formula.
  void text(Column column, std::string_view value);
  void count(Column column, std::int64_t value);
  /// With a decimal point in every locale; an empty cell for no value, or NaN.
  void number(Column column, std::optional<double> value, int decimals);
  void ms(Column column, std::optional<Duration> value);
  void setting(const Setting& setting, const Settings& settings);
  void engine(EngineKind engine);
  /// The captured load's file and process, in two cells.
  void load(const Settings& settings);
  void end();

 private:
  /// False if the cell is finished, because this is the header.
  bool start_cell(Column column);

  std::string& out_;
  Part part_;
  bool first_ = true;
};

}  // namespace looplab
