// The two kinds of capture file. Each passes its rows to a CaptureBuilder.
#pragma once

#include "engine/capture/capture.hpp"
#include "engine/capture/detail/input.hpp"

namespace looplab::detail {

Capture read_csv_capture(CaptureInput& input, std::string_view process);
Capture read_json_capture(CaptureInput& input, std::string_view process);

}  // namespace looplab::detail
