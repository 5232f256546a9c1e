#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "tests/support/files.hpp"

namespace looplab::test {
namespace {

namespace fs = std::filesystem;

// A folder may include only itself and the folders before it.
const std::vector<std::string> layers{
    "engine/core",        "engine/settings",   "engine/time",    "engine/sync",    "engine/tick",
    "engine/scene",       "engine/physics",    "engine/terrain", "engine/metrics", "engine/sim",
    "engine/loop",        "engine/experiment", "engine/lesson",  "app/platform",   "app/render",
    "app/tools",          "app/ui/kit",        "app/ui/world",   "app/ui/plots",   "app/ui/live",
    "app/ui/lessons",     "app/ui/build",      "app/ui/sandbox", "app/ui/compare", "app/ui/replay",
    "app/ui/experiments", "app/ui/shell",      "app/cli",        "app/main.cpp"};

const std::map<std::string, std::string> only_in{{"box2d/", "engine/physics/"},
                                                 {"SDL", "app/"},
                                                 {"oneapi/", "engine/sync/arena_pool.cpp"},
                                                 {"imgui", "app/platform/"},
                                                 {"epoxy/", "app/"},
                                                 {"CLI/", "app/cli/"},
                                                 {"spdlog/", "engine/core/log.cpp"}};

std::ptrdiff_t layer_of(const std::string& path) {
  return std::ranges::find_if(
             layers, [&](const auto& layer) { return (path + "/").starts_with(layer + "/"); }) -
         layers.begin();
}

void check_includes(const std::string& name, const std::string& source) {
  ASSERT_LT(layer_of(name), std::ssize(layers)) << name << " is in no layer";
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("#include ")) continue;
    const std::string header = line.substr(std::string_view("#include <").size());
    if (line.starts_with("#include \"")) {
      EXPECT_LE(layer_of(header), layer_of(name)) << name << ": " << line;
    }
    for (const auto& [library, home] : only_in) {
      EXPECT_TRUE(!header.starts_with(library) || name.starts_with(home)) << name << ": " << line;
    }
  }
}

TEST(Layers, AFolderIncludesOnlyTheFoldersBeforeIt) {
  int checked = 0;
  for (const char* top : {"engine", "app"}) {
    for (const auto& entry : fs::recursive_directory_iterator(fs::path(LOOPLAB_SOURCE_DIR) / top)) {
      if (!entry.path().string().ends_with("pp") || !entry.is_regular_file()) continue;
      check_includes(entry.path().lexically_relative(LOOPLAB_SOURCE_DIR), contents_of(entry));
      ++checked;
    }
  }
  EXPECT_GT(checked, 50);
}

}  // namespace
}  // namespace looplab::test
