// What Looplab reads from a capture's row, and what each tool calls it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "engine/metrics/summary.hpp"

namespace looplab::detail {

enum class Field : std::size_t {
  process,
  process_id,
  swap_chain,
  basis,
  // The rest are numbers. Times are in ms, unless they say otherwise.
  frame_time,
  processor,
  gpu,
  in_present,
  animation_error,  ///< the only one that may be negative
  dropped,
  shown_after,  ///< missing for a frame that was never shown
  shown_interval,
  // MangoHud's
  fps,
  elapsed_ns,
  // Looplab's
  frame_number,
  logic,
  serial,
  render,
  shown_s,
  main_cpu,
  warmup,
  game,
  steps,
  simulated,
  first_count,                                       ///< and then one for each of `frame_counts`
  first_timing = first_count + frame_counts.size(),  ///< likewise
};

constexpr std::size_t index_of(Field field) { return static_cast<std::size_t>(field); }
constexpr Field field_of_count(std::size_t row) {
  return static_cast<Field>(index_of(Field::first_count) + row);
}
constexpr Field field_of(Timing timing) {
  return static_cast<Field>(index_of(Field::first_timing) + static_cast<std::size_t>(timing));
}
inline constexpr std::size_t field_count = index_of(Field::first_timing) + timings.size();

template <class T>
struct PerField : std::array<T, field_count> {
  explicit PerField(const T& each = {}) : std::array<T, field_count>() { this->fill(each); }
  T& operator[](Field field) { return this->at(index_of(field)); }
  const T& operator[](Field field) const { return this->at(index_of(field)); }
};

struct RowValues : PerField<double> {
  RowValues() : PerField(no_value) {}
};

struct FieldName {
  Field field;
  int rank = 0;  ///< if a file has two names for a field, the lower is read
};

/// `name` is as `plain_name` gives it.
std::optional<FieldName> field_named(std::string_view name);
/// In lower case, and without spaces or punctuation.
std::string plain_name(std::string_view column);

/// Why that number cannot be a value of the field; empty if it can.
std::string_view why_impossible(Field field, double value);

}  // namespace looplab::detail
