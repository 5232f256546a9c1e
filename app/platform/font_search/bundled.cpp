// The fonts in the folder `fonts` beside the program. cmake/archive.cmake puts them there.
#include "app/platform/font_choice.hpp"

#include "app/platform/window_system.hpp"
#include "engine/os/path.hpp"

namespace looplab {
namespace {

std::vector<const char*> bundled_for(FontUse use) {
  if (use == FontUse::regular) return {"Inter-Regular.otf"};
  if (use == FontUse::bold) return {"Inter-SemiBold.otf"};
  if (use == FontUse::monospace) return {"DejaVuSansMono.ttf"};
  return {"ipaexg.ttf", "DejaVuSans.ttf"};
}

}  // namespace

std::vector<FontFile> outline_fonts(FontUse use) {
  std::vector<FontFile> files;
  const auto add = [&](const std::filesystem::path& path) {
    files.push_back({path.string(), 0, [](char32_t) { return true; }});
  };
  for (const char* name : bundled_for(use)) add(os::program_folder() / "fonts" / name);
  for (const std::filesystem::path& path : standard_fonts(use == FontUse::monospace)) add(path);
  return files;
}

}  // namespace looplab
