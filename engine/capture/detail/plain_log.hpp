// A log that a game wrote itself has no fixed names. This says which of its columns has the frame
// times, whether they are lengths or time stamps, and in what unit.
#pragma once

#include <span>

#include "engine/capture/capture.hpp"
#include "engine/capture/detail/input.hpp"

namespace looplab::detail {

struct TimeColumnName {
  bool is_clock = false;  ///< as far as the name goes
  std::optional<std::size_t> unit;
};

/// `name` is as `plain_name` gives it. None if it would not be a column of times.
std::optional<TimeColumnName> time_column_named(std::string_view name);

/// From the column's name and its first `cells`. Throws `bad_file` if two units are plausible.
LoggedTime understand_times(std::string column, const TimeColumnName& name,
                            std::span<const std::string> cells, const CaptureInput& input);

inline constexpr std::string_view clock_face = "hours, minutes and seconds";  ///< as a unit

}  // namespace looplab::detail
