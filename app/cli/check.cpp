// `looplab check`
#include <fmt/core.h>

#include "app/cli/invocation.hpp"
#include "app/cli/terminal.hpp"
#include "engine/core/wording.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {

void execute(const CheckCommand& command) {
  const auto scene = load_scene(command.file);
  print(fmt::format("{}: a valid scene, {}, with {} bodies and a crowd of {}\n",
                    printable(command.file), in_quotes(scene->name), scene->bodies.size(),
                    scene->crowd ? scene->settings.objects : 0));
}

}  // namespace looplab
