// Lines that ImGui does not draw well by itself.
#pragma once

#include <span>

#include "app/platform/imgui.hpp"
#include "app/render/palette.hpp"

namespace looplab {

/// A line through `points`, with round joins if its colour is opaque.
void stroke_path(ImDrawList& canvas, std::span<const ImVec2> points, Colour colour,
                 float thickness);

/// Nothing if it is shorter than its head is wide.
void draw_arrow(ImDrawList& canvas, Vec2 from, Vec2 to, Colour colour, float thickness);

/// A dash starts every `pitch` units.
void dashed_line(ImDrawList& canvas, Vec2 from, Vec2 to, Colour colour, float thickness,
                 float pitch);

/// Its dashes begin and end at points, so these should be close together.
void dashed_path(ImDrawList& canvas, std::span<const ImVec2> points, Colour colour, float thickness,
                 float pitch);

}  // namespace looplab
