// Dear ImGui, with our Vec2 usable as its ImVec2. Include this instead of <imgui.h>.
#pragma once

#include "engine/core/vec2.hpp"

#define IM_VEC2_CLASS_EXTRA                               \
  ImVec2(looplab::Vec2 other) : x(other.x), y(other.y) {} \
  operator looplab::Vec2() const { return {x, y}; }

#include <imgui.h>
