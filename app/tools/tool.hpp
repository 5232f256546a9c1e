// What the left button does over the scene. A tool knows no ImGui: it reads the pointer in the
// world's coordinates, and asks for changes and for a preview. tool_table.cpp lists the tools.
#pragma once

#include <SDL_keycode.h>

#include <array>
#include <cmath>
#include <memory>
#include <span>

#include <vector>

#include "app/tools/draft.hpp"
#include "app/tools/editor.hpp"
#include "app/tools/live_scene.hpp"

namespace looplab {

struct ToolInput {
  Vec2 point;  ///< in the world
  bool over_scene = false;
  bool pressed = false;  ///< in this frame
  bool held = false;     ///< from the frame of the press on
  bool released = false;
  bool cancelled = false;  ///< in place of `released`: the gesture must leave nothing behind
  bool by_touch = false;
  bool shift = false;
  bool ctrl = false;
  bool enter = false;
  float pixel_m = 0.04F;  ///< the size of a window unit
  double time_s = 0;

  /// How near is near enough.
  float tolerance_m() const { return (by_touch ? 12.0F : 7.0F) * pixel_m; }
  /// A finger's press may yet become a pinch, so it counts only when the finger lifts.
  bool clicked() const { return by_touch ? released : pressed; }
};

/// Lines to draw over the scene, in the world's coordinates, and a few words at the pointer.
struct Preview {
  void clear() {
    lines.clear();
    label = {};
    draft = nullptr;
  }
  void line(Vec2 from, Vec2 to) { lines.push_back({from, to}); }
  void shape(const Shape& outline, Pose pose) {
    const std::vector<Vec2> corners = corners_of(outline);
    for (std::size_t i = 0; i < corners.size(); ++i)
      line(pose.to_world(corners[i]), pose.to_world(corners[(i + 1) % corners.size()]));
  }
  void body(const LiveScene& live, int id) {
    if (const BodySpec* spec = live.spec_of(id)) {
      for (const Shape& part : spec->shapes) shape(part, *live.pose_of(id));
    }
  }

  std::vector<std::array<Vec2, 2>> lines;
  Text label;
  const Draft* draft = nullptr;  ///< to be shown in place of the scene; the tool owns it
};

struct ToolOptions {
  static constexpr float grid_m = 0.5F;

  float brush_radius = 0.9F;
  bool snap = false;

  friend bool operator==(const ToolOptions&, const ToolOptions&) = default;
  float snapped(float value, float pitch = grid_m) const {
    return snap ? std::round(value / pitch) * pitch : value;
  }
  Vec2 snapped(Vec2 point) const { return {snapped(point.x), snapped(point.y)}; }
};

struct ToolContext {
  const LiveScene& live;  ///< in the picture that the user aimed at
  const Settings& settings;
  const ToolOptions& options;
  Editor& editor;
  std::vector<Command>& commands;
  Preview& preview;
};

class Tool {
 public:
  virtual ~Tool() = default;
  /// Once a frame.
  virtual void update(const ToolInput& input, ToolContext& context) = 0;
  /// It is about to be put away, perhaps in mid-gesture.
  virtual void finish(Editor& /*editor*/) {}
};

enum class ToolGroup { hand, shapes, joints, game, foam };

// clang-format off
enum class ToolIcon {
  drag, select, grid,
  circle, box, polygon, wall, cannon, emitter,
  hinge, weld, spring, rope, slider,
  thruster, sensor,
  spray_a, spray_b, dig, smooth,
};
// clang-format on

struct ToolInfo {
  TextView label;
  TextView help;
  SDL_Keycode key;
  ToolGroup group;
  ToolIcon icon;
  std::unique_ptr<Tool> (*make)();  ///< null for the first, which ScenePanel itself carries out
};

/// In the order of their buttons.
std::span<const ToolInfo> all_tools();

/// For new bodies, and the inspector's swatches.
inline constexpr std::array<std::uint32_t, 6> body_colours{0xF08A78, 0x8F8CFF, 0x1FC497,
                                                           0xD9C93A, 0x6CC5D9, 0xF28AC4};

/// Adds it as one edit, selected, and in the next colour if it is dynamic.
inline void place_body(Editor& editor, TextView label, BodySpec body) {
  editor.change(label, [&](Scene& scene) {
    if (body.type == BodyType::dynamic)
      body.colour = body_colours.at(scene.bodies.size() % body_colours.size());
    body.material.friction = 0.5F;
    editor.selection = {{add_body(scene, body)}};
  });
}

}  // namespace looplab
