#include "tests/support/runs.hpp"

#include <sstream>

#include "engine/core/json.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/settings/setting.hpp"

namespace looplab::test {

std::shared_ptr<const Scene> contact() { return load_scene("contact"); }

std::shared_ptr<const Scene> scene_with(const std::string& members) {
  const std::string text = "{\"format\": \"looplab-scene\", \"version\": 1,\n" + members + "}";
  return std::make_shared<const Scene>(read_scene(Json::parse({"test.json", text})));
}

Settings settings_with(const std::string& changes) {
  Settings settings = contact()->settings;
  std::istringstream words("objects=20 clock=virtual " + changes);
  for (std::string word; words >> word;) {
    const Setting& setting = setting_named(word.substr(0, word.find('=')));
    setting.set(settings, setting.parse(word.substr(word.find('=') + 1)));
  }
  return settings;
}

Summary run_for(Duration duration, const std::string& changes, Observer* observer) {
  Runner runner(contact(), settings_with(changes), {.duration = duration});
  if (observer != nullptr) runner.meter().add_observer(*observer);
  runner.advance_to(never);
  return runner.finish();
}

std::string message_of(ErrorCode code, const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& problem) {
    return problem.code() == code ? problem.what() : "(another code)";
  }
  return "(nothing was thrown)";
}

}  // namespace looplab::test
