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
/// Those for a table: the ones that any of these captures has, with what was shown first.
std::vector<const CaptureFigure*> table_figures(std::span<const Capture> captures);

/// Each file's name, with its folders or a number where that is needed to tell them apart.
std::vector<std::string> names_of(std::span<const Capture> captures);

/// The keys of the four figures to lead with: what the player saw, if the file says.
std::array<std::string_view, 4> leading_keys(const Capture& capture);
const CaptureFigure& figure_named(std::string_view key);

/// What was left out of the file, or cannot be known from it. A sentence or two each.
std::vector<Text> warnings_about(const Capture& capture);
/// How it was read.
std::vector<Text> notes_about(const Capture& capture);
/// For the command line: which process was taken, and the others. Empty if there are none.
std::string note_of_others(const Capture& capture);

/// How much `capture`'s figure is above the baseline's, as a share of that. NaN if either lacks it.
double change_of(const CaptureFigure& figure, const Capture& capture, const Capture& baseline);
/// For a table: a percentage, or for a share its points; a dash if it is unknown.
std::string change_text(const CaptureFigure& figure, const Capture& capture,
                        const Capture& baseline);

/// Captures side by side.
struct Analysis {
  bool is_compared(const Capture& capture) const {
    return baseline != nullptr && &capture != baseline;
  }

  std::span<const Capture> captures;
  const Capture* baseline = nullptr;  ///< the first of them, if the others are compared with it
  std::optional<double> tolerance;
};

/// What falls short of the baseline, for each such capture; empty if none does.
std::string shortfalls(const Analysis& analysis);

/// For a terminal.
std::string analysis_text(const Analysis& analysis);
/// An object for one capture, and an array of them for several. A baseline goes into each.
std::string analysis_json(const Analysis& analysis);
/// A row for each.
std::string analysis_csv(std::span<const Capture> captures);

}  // namespace looplab
