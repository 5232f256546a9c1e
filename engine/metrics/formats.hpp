// The files of a run. docs/metrics.md lists their columns.
#pragma once

#include "engine/meter/csv_line.hpp"
#include "engine/metrics/file_format.hpp"

namespace looplab {

std::unique_ptr<FileFormat> make_rows_csv();
std::unique_ptr<FileFormat> make_frames_csv();
std::unique_ptr<FileFormat> make_escapes_csv();
std::unique_ptr<FileFormat> make_histogram_csv();
std::unique_ptr<FileFormat> make_motion_csv();
std::unique_ptr<FileFormat> make_trace();

/// A cell for each setting but `objects`, whose true count a census has; then the captured load.
void describe_settings(CsvLine& line, const Settings& settings);

}  // namespace looplab
