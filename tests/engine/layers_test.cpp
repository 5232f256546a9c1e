#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "tests/support/files.hpp"

namespace looplab::test {
namespace {

namespace fs = std::filesystem;

// A folder may include only itself and the folders before it. So a loop knows nothing of the
// settings, the sandbox or the meter.
const std::vector<std::string> layers{"engine/os",
                                      "engine/core",
                                      "engine/time",
                                      "engine/sync",
                                      "engine/loop",
                                      "engine/display",
                                      "engine/meter",
                                      "engine/settings",
                                      "engine/tick",
                                      "engine/scene",
                                      "engine/physics",
                                      "engine/terrain",
                                      "engine/metrics",
                                      "engine/sim",
                                      "engine/loop/handoff/handoff.hpp",
                                      "engine/recording",
                                      "engine/load",
                                      "engine/view",
                                      "engine/run",
                                      "engine/figure",
                                      "engine/capture",
                                      "engine/experiment",
                                      "engine/lesson",
                                      "app/platform",
                                      "app/render",
                                      "app/tools",
                                      "app/ui/kit",
                                      "app/ui/dialogs",

                                      "app/ui/world",
                                      "app/ui/code",
                                      "app/ui/graph",
                                      "app/ui/plots",
                                      "app/ui/live",
                                      "app/ui/side_by_side",
                                      "app/ui/lessons",
                                      "app/ui/teaching",
                                      "app/ui/build",
                                      "app/ui/sandbox",
                                      "app/ui/gallery",
                                      "app/ui/compare",
                                      "app/ui/replay",
                                      "app/ui/experiments",
                                      "app/ui/captures",
                                      "app/ui/shell",
                                      "app/cli",
                                      "app/main.cpp"};

const std::map<std::string, std::string> only_in{{"box2d/", "engine/physics/box2d"},
                                                 {"chipmunk/", "engine/physics/chipmunk/"},
                                                 {"SDL", "app/"},
                                                 {"imgui", "app/platform/"},
                                                 {"fontconfig/", "app/platform/font_search/"},
                                                 {"X11/", "app/platform/posix/"},
                                                 {"stb_", "app/platform/"},
                                                 {"epoxy/", "app/"},
                                                 {"CLI/", "app/cli/"},
                                                 {"csv.h", "engine/capture/detail/csv_row.cpp"},
                                                 {"utf8.h", "engine/core/"},
                                                 {"fast_float/", "engine/"},
                                                 {"fmt/", ""},
                                                 {"spdlog/", "engine/core/log.cpp"}};

/// That of the innermost folder that holds it.
std::ptrdiff_t layer_of(const std::string& path) {
  std::string innermost;
  for (const std::string& layer : layers) {
    if ((path + "/").starts_with(layer + "/") && layer.size() > innermost.size()) innermost = layer;
  }
  return std::ranges::find(layers, innermost) - layers.begin();
}

/// A C header that belongs to none of our libraries.
bool is_the_systems(const std::string& header) {
  const auto is_in = [&](const auto& library) { return header.starts_with(library.first); };
  return header.starts_with("csignal") ||
         (header.ends_with(".h>") && std::ranges::none_of(only_in, is_in));
}

bool is_for_one_system(const std::string& path) {
  constexpr std::array folders{"engine/os/posix/",    "engine/os/windows/",    "engine/os/web/",
                               "app/platform/posix/", "app/platform/windows/", "app/platform/web/"};
  return std::ranges::any_of(folders, [&](const char* folder) { return path.starts_with(folder); });
}

void check_includes(const std::string& name, const std::string& source) {
  ASSERT_LT(layer_of(name), std::ssize(layers)) << name << " is in no layer";
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    for (const char* macro :
         {"_WIN32", "__MINGW", "_MSC_VER", "__linux__", "__APPLE__", "__EMSCRIPTEN__"})
      EXPECT_TRUE(line.find(macro) == std::string::npos || is_for_one_system(name)) << name;
    if (!line.starts_with("#include ")) continue;
    const std::string header = line.substr(std::string_view("#include <").size());
    if (line.starts_with("#include \"")) {
      EXPECT_LE(layer_of(header.substr(0, header.find('"'))), layer_of(name))
          << name << ": " << line;
    }
    const bool needs_one_system = is_the_systems(header) || is_for_one_system(header);
    EXPECT_TRUE(!needs_one_system || is_for_one_system(name)) << name << ": " << line;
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
      check_includes(entry.path().lexically_relative(LOOPLAB_SOURCE_DIR).generic_string(),
                     contents_of(entry));
      ++checked;
    }
  }
  EXPECT_GT(checked, 50);
}

}  // namespace
}  // namespace looplab::test
