#include "engine/scene/foam_spec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/scene/scene_values.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

constexpr std::array<std::string_view, 3> tool_names{"spray", "dig", "smooth"};
constexpr std::array<std::string_view, 2> team_names{"a", "b"};
constexpr double least_radius = 0.01;

const std::vector<std::string_view>& kernel_names() { return setting_named("kernel").choices; }

}  // namespace

FoamEdit FoamEdit::tamed() const {
  const auto within = [](float value, double low) {
    return static_cast<float>(std::clamp<double>(std::isnan(value) ? 0 : value, low, largest_m));
  };
  FoamEdit edit = *this;
  for (float* value : {&edit.from.x, &edit.from.y, &edit.to.x, &edit.to.y})
    *value = within(*value, -largest_m);
  edit.radius = within(radius, least_radius);
  edit.kernel_radius = std::clamp(kernel_radius, 0, widest_kernel);
  return edit;
}

FoamEdit read_foam_edit(const Json& object) {
  object.allow_keys({"tool", "team", "from", "to", "radius", "kernel", "kernel_radius"});
  FoamEdit edit;
  read(object, "tool", edit.tool, tool_names);
  read(object, "team", edit.team, team_names);
  read(object, "from", edit.from, largest_m);
  edit.to = edit.from;
  read(object, "to", edit.to, largest_m);
  read(object, "radius", edit.radius, least_radius, largest_m);
  read(object, "kernel", edit.kernel, kernel_names());
  read(object, "kernel_radius", edit.kernel_radius, 0, FoamEdit::widest_kernel);
  return edit;
}

FoamSpec read_foam(const Json& object, Vec2 bounds_size) {
  object.allow_keys({"cell", "unattended_casters", "strokes"});
  FoamSpec foam;
  read(object, "cell", foam.cell, 0.01, 1);
  if (std::max(bounds_size.x, bounds_size.y) / foam.cell > FoamSpec::most_cells_across) {
    object.fail(fmt::format(
        "the bounds are more than the limit of {} cells across; choose a larger \"cell\"",
        FoamSpec::most_cells_across));
  }
  read(object, "unattended_casters", foam.unattended_casters, 0, most_casters);
  const Json* strokes = object.find("strokes");
  if (strokes == nullptr) return foam;

  // Every reset draws them all again.
  constexpr double most_cells_drawn = 2e9;
  double cells = 0;
  for (const Json& stroke : strokes->items(0, FoamSpec::most_strokes)) {
    const FoamEdit& edit = foam.strokes.emplace_back(read_foam_edit(stroke));
    const auto side = [&](float run, float bound) {
      return std::min(std::abs(run) + 2 * edit.radius, bound) / foam.cell;
    };
    cells +=
        side(edit.to.x - edit.from.x, bounds_size.x) * side(edit.to.y - edit.from.y, bounds_size.y);
    if (cells > most_cells_drawn)
      stroke.fail("the strokes cover more than the limit of 2,000 million cells in all");
  }
  return foam;
}

std::string foam_edit_json(const FoamEdit& edit) {
  return fmt::format(
      R"({{"tool": "{}", "team": "{}", "from": [{}, {}], "to": [{}, {}], "radius": {}, "kernel": "{}", "kernel_radius": {}}})",
      tool_names.at(static_cast<std::size_t>(edit.tool)),
      team_names.at(static_cast<std::size_t>(edit.team)), edit.from.x + 0.0F, edit.from.y + 0.0F,
      edit.to.x + 0.0F, edit.to.y + 0.0F,  // never -0
      edit.radius, kernel_names().at(static_cast<std::size_t>(edit.kernel)), edit.kernel_radius);
}

}  // namespace looplab
