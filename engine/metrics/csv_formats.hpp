// The CSV files of a run. docs/metrics.md lists their columns.
#pragma once

#include "engine/metrics/file_format.hpp"

namespace looplab {

std::unique_ptr<FileFormat> make_rows_csv();
std::unique_ptr<FileFormat> make_frames_csv();
std::unique_ptr<FileFormat> make_escapes_csv();
std::unique_ptr<FileFormat> make_histogram_csv();
std::unique_ptr<FileFormat> make_motion_csv();

}  // namespace looplab
