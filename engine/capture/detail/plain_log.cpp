#include "engine/capture/detail/plain_log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "engine/capture/detail/cell_numbers.hpp"
#include "engine/capture/detail/patterns.hpp"
#include "engine/core/wording.hpp"

namespace looplab::detail {
namespace {

struct TimeUnit {
  std::string_view name;
  double ms = 0;
  std::string_view endings;  ///< of a column's name; the first is the one to advise
  // A typical frame's length from which this unit can be told, and from which it no longer can.
  double from = 0;
  double until = 0;
};

// Between two ranges, one unit would give under 10 FPS and the other about 1,000 or more.
constexpr std::array<TimeUnit, 4> time_units{{
    {"seconds", 1000, " s sec secs seconds ", 0, 0.1},
    {"milliseconds", 1, " ms msec msecs millis milliseconds ", 1.5, 250},
    {"microseconds", 1e-3, " us µs μs usec usecs micros microseconds ", 1500, 250'000},
    {"nanoseconds", 1e-6, " ns nsec nanos nanoseconds ", 1.5e6, 1e300},
}};

constexpr std::array<std::string_view, 10> length_stems{
    "frametime", "frameduration", "frameinterval", "framedelta", "framedt",
    "dt",        "delta",         "deltatime",     "deltat",     "unscaleddeltatime"};
/// These may mean much else, unless a unit follows.
constexpr std::array<std::string_view, 4> vague_stems{"frame", "duration", "interval", ""};
constexpr std::array<std::string_view, 8> clock_stems{"time",        "timestamp", "t",   "elapsed",
                                                      "elapsedtime", "ticks",     "now", "clock"};

/// What follows the stem, if it is a unit, as in "ms" or "inseconds".
std::optional<std::size_t> unit_named(std::string_view ending) {
  if (ending.starts_with("in")) ending.remove_prefix(2);
  for (std::size_t i = 0; i < time_units.size(); ++i) {
    if (time_units.at(i).endings.find(fmt::format(" {} ", ending)) != std::string_view::npos)
      return i;
  }
  return std::nullopt;
}

/// The s of "frametimes" is no unit, but that of "frame_time_s" is.
bool is_plural(std::string_view column) {
  const std::string name = tidy(column);
  return name.size() > 1 && name.back() == 's' &&
         std::isalpha(static_cast<unsigned char>(name[name.size() - 2])) != 0 &&
         !name.ends_with("secs") && !name.ends_with("seconds");
}

/// A last stamp may have been cut short. Lengths, too, can rise for a few frames.
bool look_like_stamps(std::span<const double> values, bool by_name) {
  if (values.size() > 8) values = values.first(values.size() - 1);
  if (values.size() < (by_name ? 2 : 8)) return by_name;
  std::size_t rises = 0;
  std::size_t falls = 0;
  for (std::size_t i = 1; i < values.size(); ++i) {
    rises += values[i] > values[i - 1] ? 1 : 0;
    falls += values[i] < values[i - 1] ? 1 : 0;
  }
  return 2 * rises >= values.size() && 10 * falls < rises;
}

double typical_length(std::vector<double> values, bool is_clock) {
  if (is_clock && !values.empty()) {
    std::adjacent_difference(values.begin(), values.end(), values.begin());
    values.erase(values.begin());
  }
  std::erase_if(values, [](double value) { return value <= 0; });
  return quantile(std::move(values), 0.49);
}

/// As in a log of the frame rate, once a second.
void refuse_if_not_frames(double gap_ms, const CaptureInput& input) {
  constexpr double longest_ms = 450;
  if (gap_ms <= longest_ms) return;
  input.fail(std::max<std::int64_t>(input.line_number(), 1),
             fmt::format("its time stamps are {:.1f} s apart, so its rows are not frames; log a "
                         "row in every frame",
                         gap_ms / 1000));
}

std::size_t guess_unit(double typical, const LoggedTime& time, const CaptureInput& input) {
  const auto is_past = [&](const TimeUnit& unit) { return typical >= unit.until; };
  const auto index =
      std::min<std::size_t>(std::ranges::count_if(time_units, is_past), time_units.size() - 1);
  if (typical >= time_units.at(index).from) return index;
  const auto advice = [&](const TimeUnit& unit) {
    const std::string_view ending = unit.endings.substr(1, unit.endings.find(' ', 1) - 1);
    return fmt::format("{}_{}", time.is_clock ? "time" : "frame_time", ending);
  };
  const TimeUnit& larger = time_units.at(index - 1);
  const TimeUnit& smaller = time_units.at(index);
  input.fail(
      std::max<std::int64_t>(input.line_number(), 1),
      fmt::format("a typical frame lasts {:g}, which could be {} or {}; {} {} or {}", typical,
                  larger.name, smaller.name,
                  time.column.empty() ? "add a first line that reads"
                                      : "rename the column " + in_quotes(time.column) + " to",
                  advice(larger), advice(smaller)));
}

}  // namespace

std::optional<TimeColumnName> time_column_named(std::string_view name) {
  const auto among = [&](std::span<const std::string_view> stems, bool is_clock,
                         bool needs_unit) -> std::optional<TimeColumnName> {
    if (!needs_unit && std::ranges::count(stems, name) != 0) return TimeColumnName{is_clock};
    for (const std::string_view stem : stems) {
      if (!name.starts_with(stem)) continue;
      if (const auto unit = unit_named(name.substr(stem.size())))
        return TimeColumnName{is_clock, unit};
    }
    return std::nullopt;
  };
  if (name == "frames" || name == "s") return std::nullopt;  // which are no seconds
  if (const auto found = among(length_stems, false, false)) return found;
  if (const auto found = among(vague_stems, false, true)) {
    // A name that is only a unit says nothing of the kind of time.
    return TimeColumnName{unit_named(name).has_value(), found->unit};
  }
  return among(clock_stems, true, false);
}

LoggedTime understand_times(std::string column, const TimeColumnName& name,
                            std::span<const std::string> cells, const CaptureInput& input) {
  const bool is_guessed = !name.unit || (name.unit == 0U && is_plural(column));
  LoggedTime time{.column = std::move(column), .is_guessed = is_guessed};
  if (name.is_clock && !cells.empty() && time_of_day(cells.front()))
    return {time.column, clock_face, 1000, true};
  std::vector<double> values;
  CellNumbers numbers;
  for (const std::string& cell : cells) {
    if (const std::optional<double> value = numbers.read(cell); value >= 0)
      values.push_back(value.value_or(0));
  }
  time.is_clock = name.is_clock && look_like_stamps(values, !time.column.empty());
  const double typical = typical_length(values, time.is_clock);
  const TimeUnit& unit =
      time_units.at(is_guessed ? guess_unit(typical, time, input) : name.unit.value_or(0));
  if (time.is_clock) refuse_if_not_frames(typical * unit.ms, input);
  time.unit = unit.name;
  time.ms_per_unit = unit.ms;
  return time;
}

}  // namespace looplab::detail
