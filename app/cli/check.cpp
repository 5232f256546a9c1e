// `looplab check`
#include <fmt/core.h>

#include "app/cli/invocation.hpp"
#include "app/cli/terminal.hpp"
#include "engine/core/json.hpp"
#include "engine/core/wording.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

std::string verdict(const std::string& name) {
  const bool built_in_experiment = std::ranges::count(built_in_names("experiment"), name) != 0;
  const Json document =
      Json::parse(built_in_or_file(built_in_experiment ? "experiment" : "scene", name));
  constexpr std::array formats{scene_format, experiment_format};
  if (formats.at(document.at("format").choice(formats)) == experiment_format) {
    const Experiment experiment =
        read_experiment(document, std::filesystem::path(name).parent_path());
    return fmt::format("experiment, {}, of {}", in_quotes(experiment.name),
                       count_of(static_cast<std::int64_t>(experiment.run_count()), "run", "runs"));
  }
  const Scene scene = read_scene(document);
  return fmt::format("scene, {}, of {}", in_quotes(scene.name),
                     count_of(std::ssize(scene.bodies) + (scene.crowd ? scene.settings.objects : 0),
                              "body", "bodies"));
}

}  // namespace

void execute(const CheckCommand& command) {
  print(fmt::format("{}: a valid {}\n", printable(command.file), verdict(command.file)));
}

}  // namespace looplab
