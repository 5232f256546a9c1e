// The figures of the open captures.
#pragma once

#include "app/ui/captures/open_captures.hpp"
#include "app/ui/kit/ui.hpp"

namespace looplab {

/// The four that matter most, large.
void capture_readouts(Ui& ui, Rect rect, const Capture& capture, std::string_view name,
                      Colour colour);

float capture_table_width(const Ui& ui, std::size_t captures);
/// A column for each capture.
void capture_table(Ui& ui, Rect rect, std::span<const Capture> captures);

}  // namespace looplab
