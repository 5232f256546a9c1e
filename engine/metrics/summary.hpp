// A whole run in figures.
#pragma once

#include <limits>
#include <span>
#include <string>

#include "engine/metrics/statistics.hpp"
#include "engine/settings/settings.hpp"

namespace looplab {

struct Summary {
  std::string scene;
  Settings settings;  ///< at the end
  Census census;
  Progress progress;
  Figures figures;
  Duration wall{};
  std::uint64_t state_hash = 0;
  std::int64_t lost_samples = 0;

  std::int64_t frames() const { return figures.timings[Timing::frame].count; }
  double realtime_factor() const {
    return wall > Duration::zero() ? Seconds(progress.simulated) / wall : 0;
  }
};

/// For a figure that a run does not have: null in JSON, and an empty cell in a CSV file.
inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// One number of a summary.
struct SummaryField {
  std::string_view key;
  std::string_view label;
  double (*get)(const Summary&);  ///< `no_value` if there is none
  bool whole = false;
  int column_set = 1;  ///< `last_column_set` for a new one, so that no CSV column moves
};

/// All but the timings, which `timings` lists.
std::span<const SummaryField> summary_fields();

/// "measured", "emulated" or "modelled": what kind of numbers these settings give.
std::string_view basis_of(const Settings& settings);
/// The same for people, with the device: "emulated phone".
std::string_view basis_text(const Settings& settings);

/// The settings as they are reported: what each `auto` stands for, the real body count, and
/// nothing that the engine lacks.
Settings in_effect(Settings settings, const Census& census);

std::string hash_text(std::uint64_t hash);

/// One JSON object.
std::string summary_json(const Summary& summary);

/// A few lines for a terminal.
std::string summary_text(const Summary& summary);

}  // namespace looplab
