// What Looplab reads from a capture's row, and what each tool calls it.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>

#include "engine/metrics/summary.hpp"

namespace looplab::detail {

inline constexpr std::string_view own_tool = "Looplab";
inline constexpr std::string_view log_tool = "Frame log";  ///< a FrameMeter's, or a plain one
inline constexpr std::string_view mangohud_tool = "MangoHud";
inline constexpr std::string_view afterburner_tool = "MSI Afterburner";
inline constexpr std::string_view fraps_tool = "FRAPS";
inline constexpr std::string_view unreal_tool = "Unreal";

/// Code asks which group a field is in by comparing it with the first of that group.
enum class Field : std::size_t {
  process,
  process_id,
  swap_chain,
  basis,
  loop,
  // The rest are numbers. Times are in ms, unless they say otherwise.
  frame_time,
  processor,
  gpu,
  in_present,
  animation_error,
  dropped,
  shown_interval,
  // In the order of LatencyStart. The last two are missing for a frame that was never shown.
  pc_latency,
  input_to_screen,
  start_to_screen,
  present_to_screen,
  sync_interval,
  may_tear,
  gpu_load,  ///< in percent
  // Words, which are read as 0 or 1
  composed,
  generated,
  // Unreal's
  game_thread,
  render_thread,
  gpu_time,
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

/// The fields that are text.
using RowNames = std::array<std::string, index_of(Field::frame_time)>;

struct RowValues : PerField<double> {
  RowValues() : PerField(no_value) {}

  bool is_odd(Field field) const { return odd[index_of(field)]; }
  void set(Field field, double value, bool is_odd = false) {
    (*this)[field] = is_odd ? no_value : value;
    odd[index_of(field)] = is_odd;
  }

  std::bitset<field_count> odd;  ///< cells that hold something, but no value that could be true
};

struct FieldName {
  Field field;
  int rank = 0;  ///< if a file has two names for a field, the lower is read
};

/// `name` is as `plain_name` gives it.
std::optional<FieldName> field_named(std::string_view name);
/// In lower case, and without spaces or punctuation.
std::string plain_name(std::string_view column);

/// For `composed`, `generated` and a `dropped` that is a word. None for any other cell.
std::optional<double> value_of_word(Field field, std::string_view cell);

/// Why that number cannot be a value of the field; empty if it can.
std::string_view why_impossible(Field field, double value);

}  // namespace looplab::detail
