// Every tool. To add one, write a Tool and add an entry here.
#include <array>

#include "app/tools/arrange_tool.hpp"
#include "app/tools/brush_tool.hpp"
#include "app/tools/joint_tool.hpp"
#include "app/tools/polygon_tool.hpp"
#include "app/tools/select_tool.hpp"
#include "app/tools/shape_tool.hpp"
#include "app/tools/tool.hpp"

namespace looplab {
namespace {

template <class Kind, auto... Arguments>
std::unique_ptr<Tool> make() {
  return std::make_unique<Kind>(Arguments...);
}

}  // namespace

std::span<const ToolInfo> all_tools() {
  using enum ToolGroup;
  static constexpr std::array tools{
      ToolInfo{"Drag", "Pull a body and throw it, or drag the view. This is no edit.", SDLK_d, hand,
               nullptr},
      ToolInfo{"Select", "Click a body or a joint, or drag a box around bodies. Shift adds.",
               SDLK_q, hand, make<SelectTool>},
      ToolInfo{"Move", "Drag a body or the selection. What is hinged or welded to it goes along.",
               SDLK_w, hand, make<ArrangeTool, Arrangement::move>},
      ToolInfo{"Rotate", "Drag a body or the selection around its middle.", SDLK_t, hand,
               make<ArrangeTool, Arrangement::rotate>},
      ToolInfo{"Duplicate", "Drag a copy away from a body or the selection.", SDLK_u, hand,
               make<ArrangeTool, Arrangement::duplicate>},
      ToolInfo{"Delete", "Click a body or a joint.", SDLK_x, hand, make<DeleteTool>},
      ToolInfo{"Circle", "Drag from the centre to the rim, or just click.", SDLK_1, shapes,
               make<ShapeTool, Drawing::circle>},
      ToolInfo{"Box", "Drag from corner to corner, or just click.", SDLK_2, shapes,
               make<ShapeTool, Drawing::box>},
      ToolInfo{"Polygon", "Click each corner, then the first again or Enter. It may be concave.",
               SDLK_3, shapes, make<PolygonTool>},
      ToolInfo{"Wall", "Drag from end to end. A wall stays where it is.", SDLK_4, shapes,
               make<ShapeTool, Drawing::wall>},
      ToolInfo{"Cannon", "Drag to aim, and let go to fire a bullet. Each reset fires it again.",
               SDLK_5, shapes, make<ShapeTool, Drawing::cannon>},
      ToolInfo{"Emitter", "Drag to aim a nozzle that keeps making balls.", SDLK_6, shapes,
               make<ShapeTool, Drawing::emitter>},
      ToolInfo{"Hinge", "Click where two bodies overlap, or on one to pin it to the world.", SDLK_j,
               joints, make<JointTool, JointKind::hinge>},
      ToolInfo{"Weld", "Click where two bodies overlap, or on one to fix it to the world.", SDLK_k,
               joints, make<JointTool, JointKind::weld>},
      ToolInfo{"Spring", "Drag from a body to another, or to a point in the world.", SDLK_l, joints,
               make<JointTool, JointKind::spring>},
      ToolInfo{"Rope", "Drag from a body to another, or to a point in the world.", SDLK_o, joints,
               make<JointTool, JointKind::rope>},
      ToolInfo{"Slider", "Drag from a body along the line on which it may slide.", SDLK_i, joints,
               make<JointTool, JointKind::slider>},
      ToolInfo{"Spray A", "Add foam of team A.", SDLK_7, foam,
               make<Brush, FoamTool::spray, Team::a>},
      ToolInfo{"Spray B", "Add foam of team B.", SDLK_8, foam,
               make<Brush, FoamTool::spray, Team::b>},
      ToolInfo{"Dig", "Take foam away.", SDLK_9, foam, make<Brush, FoamTool::dig, Team::a>},
      ToolInfo{"Smooth", "Melt the foam's bumps and corners.", SDLK_y, foam,
               make<Brush, FoamTool::smooth, Team::a>},
  };
  return tools;
}

}  // namespace looplab
