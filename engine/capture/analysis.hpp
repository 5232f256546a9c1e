// A capture's figures for people and for programs, under the names that a run's summary uses.
#pragma once

#include <span>

#include "engine/capture/capture.hpp"

namespace looplab {

/// One number of a capture.
struct CaptureFigure {
  enum class Unit { count, seconds, fps, ms, share, factor };

  std::string_view key;
  std::string_view label;
  Unit unit = Unit::count;
  std::function<double(const Capture&)> get;  ///< NaN if the file cannot tell
  std::string_view help;                      ///< empty for one that tables leave out

  /// With its unit where the label has none; a dash if it is unknown.
  std::string text(const Capture& capture) const;
};

std::span<const CaptureFigure> known_figures();
/// Those for a table: the ones that any of these captures has.
std::vector<const CaptureFigure*> table_figures(std::span<const Capture> captures);

/// Each file's name, with its folders or a number where that is needed to tell them apart.
std::vector<std::string> names_of(std::span<const Capture> captures);

/// What was left out of the file, or cannot be known from it. A sentence each.
std::vector<std::string> warnings_about(const Capture& capture);
/// How it was read.
std::vector<std::string> notes_about(const Capture& capture);

// The sentences among those that the window translates as they are.
inline constexpr std::string_view rows_are_samples =
    "Its rows are samples and not frames. The frame rate is an estimate, and the lows, the high "
    "percentiles and the stutter cannot be known. MangoHud logs every frame with log_interval=0.";
inline constexpr std::string_view rows_may_be_samples =
    "With no elapsed column, its rows could be samples and not frames. If so, the lows are too "
    "high.";
inline constexpr std::string_view name_was_mended =
    "A name in this file is not UTF-8, so some of its letters are replaced. The figures are not "
    "affected.";
inline constexpr std::string_view names_no_process =
    "The file names no process, so there was none to choose.";
inline constexpr std::string_view warmup_is_left_out =
    "The run's warm-up is left out, as in its own summary.";
inline constexpr std::string_view processor_time_is_derived =
    "The processor time is the frame time less the time in the last present.";

/// For a terminal.
std::string analysis_text(std::span<const Capture> captures);
/// An object for one capture, and an array of them for several.
std::string analysis_json(std::span<const Capture> captures);
/// A row for each.
std::string analysis_csv(std::span<const Capture> captures);

}  // namespace looplab
