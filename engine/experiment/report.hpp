// What a sweep hands on: results.csv, report.html and a table for the terminal.
#pragma once

#include "engine/experiment/experiment.hpp"
#include "engine/experiment/sweep_log.hpp"

namespace looplab {

// These two give the columns that every sweep has.
std::string results_header();
/// The row of `log.results[run]`, which ran `which`.
std::string results_row(const Experiment& experiment, const Case& which, const SweepLog& log,
                        std::size_t run);

// The same with a further column for each factor of named groups, as results.csv has them.
std::string sweep_header(const Experiment& experiment);
std::string sweep_row(const Experiment& experiment, const Case& which, const SweepLog& log,
                      std::size_t run);

/// Reasons not to trust the timed results so far.
std::vector<std::string> warnings_about(const Experiment& experiment, const SweepLog& log);

/// For a terminal: a row for each case with the metrics that the experiment charts, and the
/// settings that all cases share. With `rank`, that metric comes first, and so does its best case.
std::string results_text(const Experiment& experiment, const SweepLog& log,
                         const Metric* rank = nullptr);

/// One self-contained page.
std::string report_html(const Experiment& experiment, const SweepLog& log);

}  // namespace looplab
