// Every tool. The build lists this folder's *_tool.hpp in found.hpp, so a new one is a new file.
#include <algorithm>
#include <tuple>

#include "app/tools/found.hpp"

namespace looplab {

std::span<const ToolInfo> all_tools() {
  static const std::vector<ToolInfo> tools = [] {
    std::vector<ToolInfo> all;
    for (const auto of_file : std::initializer_list<std::span<const ToolInfo>>{LOOPLAB_TOOLS})
      all.insert(all.end(), of_file.begin(), of_file.end());
    std::ranges::sort(all, {}, [](const ToolInfo& tool) {
      return std::tuple(tool.group, tool.place, tool.label);
    });
    return all;
  }();
  return tools;
}

}  // namespace looplab
