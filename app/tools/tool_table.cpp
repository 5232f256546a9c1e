// Every tool, in the order of their buttons. The tools of a group must stay together.
#include "app/tools/brush_tool.hpp"
#include "app/tools/joint_tool.hpp"
#include "app/tools/polygon_tool.hpp"
#include "app/tools/select_tool.hpp"
#include "app/tools/shape_tool.hpp"
#include "app/tools/thruster_tool.hpp"

namespace looplab {
namespace {

template <class Kind, auto... Arguments>
std::unique_ptr<Tool> make_tool() {
  return std::make_unique<Kind>(Arguments...);
}

constexpr std::array tool_table{
    ToolInfo{"Drag",
             "Pull a body and throw it, or drag the view. This does not change the saved scene.",
             SDLK_d, ToolGroup::hand, ToolIcon::drag, nullptr},
    ToolInfo{"Select",
             "Drag a body, a handle, or a box around bodies. Shift adds, and Ctrl drags a copy.",
             SDLK_q, ToolGroup::hand, ToolIcon::select, make_tool<SelectTool>},

    ToolInfo{"Circle", "Drag from the centre to the rim, or just click.", SDLK_1, ToolGroup::shapes,
             ToolIcon::circle, make_tool<ShapeTool, ShapeKind::circle>},
    ToolInfo{"Box", "Drag from corner to corner, or just click.", SDLK_2, ToolGroup::shapes,
             ToolIcon::box, make_tool<ShapeTool, ShapeKind::box>},
    ToolInfo{"Polygon", "Click each corner, then the first again or Enter. It may be concave.",
             SDLK_3, ToolGroup::shapes, ToolIcon::polygon, make_tool<PolygonTool>},
    ToolInfo{"Wall", "Drag from end to end. A wall stays where it is.", SDLK_4, ToolGroup::shapes,
             ToolIcon::wall, make_tool<ShapeTool, ShapeKind::wall>},
    ToolInfo{"Cannon", "Drag to aim, and let go to fire a bullet. Each reset fires it again.",
             SDLK_5, ToolGroup::shapes, ToolIcon::cannon, make_tool<ShapeTool, ShapeKind::cannon>},
    ToolInfo{"Emitter", "Drag to aim a nozzle that keeps making balls.", SDLK_6, ToolGroup::shapes,
             ToolIcon::emitter, make_tool<ShapeTool, ShapeKind::emitter>},

    ToolInfo{"Hinge", "Click where two bodies overlap, or on one to pin it to the world.", SDLK_j,
             ToolGroup::joints, ToolIcon::hinge, make_tool<JointTool, JointKind::hinge>},
    ToolInfo{"Weld", "Click where two bodies overlap, or on one to fix it to the world.", SDLK_k,
             ToolGroup::joints, ToolIcon::weld, make_tool<JointTool, JointKind::weld>},
    ToolInfo{"Spring", "Drag from a body to another, or to a point in the world.", SDLK_l,
             ToolGroup::joints, ToolIcon::spring, make_tool<JointTool, JointKind::spring>},
    ToolInfo{"Rope", "Drag from a body to another, or to a point in the world.", SDLK_o,
             ToolGroup::joints, ToolIcon::rope, make_tool<JointTool, JointKind::rope>},
    ToolInfo{"Slider", "Drag from a body along the line on which it may slide.", SDLK_i,
             ToolGroup::joints, ToolIcon::slider, make_tool<JointTool, JointKind::slider>},

    ToolInfo{"Thruster", "Drag from a point of a body, the way that it should push.", SDLK_a,
             ToolGroup::game, ToolIcon::thruster, make_tool<ThrusterTool>},
    ToolInfo{"Sensor", "Drag a box that counts, scores or sends back what enters it.", SDLK_z,
             ToolGroup::game, ToolIcon::sensor, make_tool<ShapeTool, ShapeKind::sensor>},

    ToolInfo{"Spray A", "Add foam of team A.", SDLK_7, ToolGroup::foam, ToolIcon::spray_a,
             make_tool<BrushTool, FoamTool::spray, Team::a>},
    ToolInfo{"Spray B", "Add foam of team B.", SDLK_8, ToolGroup::foam, ToolIcon::spray_b,
             make_tool<BrushTool, FoamTool::spray, Team::b>},
    ToolInfo{"Dig", "Take foam away.", SDLK_9, ToolGroup::foam, ToolIcon::dig,
             make_tool<BrushTool, FoamTool::dig, Team::a>},
    ToolInfo{"Smooth", "Melt the foam's bumps and corners.", SDLK_y, ToolGroup::foam,
             ToolIcon::smooth, make_tool<BrushTool, FoamTool::smooth, Team::a>},
};

}  // namespace

std::span<const ToolInfo> all_tools() { return tool_table; }

}  // namespace looplab
