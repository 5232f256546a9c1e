#include "app/cli/run_setup.hpp"

#include <fmt/core.h>

#include "app/cli/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/version.hpp"
#include "engine/experiment/calibration.hpp"
#include "engine/experiment/machine.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code unknown;
  if (fs::exists(a, unknown))
    return fs::is_regular_file(a, unknown) && fs::equivalent(a, b, unknown);
  const auto resolved = [&](const fs::path& p) {
    return fs::weakly_canonical(fs::absolute(p), unknown);
  };
  return !resolved(a).empty() && resolved(a) == resolved(b);
}

void refuse_clashes(const RunOptions& options, const fs::path& screenshot, const fs::path& replay) {
  std::vector<std::pair<std::string, fs::path>> files;
  if (std::error_code unknown; fs::exists(options.scene, unknown))
    files.emplace_back("the scene", options.scene);
  if (!screenshot.empty()) files.emplace_back("--screenshot", screenshot);
  if (!replay.empty()) files.emplace_back("--replay", replay);
  if (!options.record.empty()) files.emplace_back("--record", options.record);
  for (const auto& [kind, path] : options.outputs) {
    files.emplace_back(fmt::format("--{}", kind->flag), path);
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!same_file(files[i].second, files[j].second)) continue;
      throw Error(ErrorCode::bad_value,
                  fmt::format("{} and {} are the same file, {}", files[j].first, files[i].first,
                              files[i].second.string()));
    }
  }
}

}  // namespace

RunSetup prepare_run(const RunOptions& options, const fs::path& screenshot,
                     const fs::path& replay) {
  RunSetup setup{load_scene(options.scene)};
  refuse_clashes(options, screenshot, replay);
  setup.settings = setup.scene->settings;
  if (options.preset != nullptr) setup.settings = options.preset->applied_to(setup.settings);
  for (const auto& [setting, value] : options.settings) {
    setting->set(setup.settings, value);
    if (!setup.scene->foam && setting->group == SettingGroup::foam) {
      log(LogLevel::warn,
          fmt::format("--{} does nothing, as this scene has no foam", setting->name));
    }
    if (!setup.scene->crowd && setting->needs_crowd) {
      log(LogLevel::warn,
          fmt::format("--{} does nothing, as this scene has no crowd", setting->name));
    }
  }
  if (needs_calibration(setup.settings)) {
    const Calibration calibration = calibrate();
    calibration.apply_to(setup.settings);
    if (!calibration.warning.empty()) log(LogLevel::warn, calibration.warning);
  } else if (!setup.settings.emulated() &&
             setup.settings.main_factor + setup.settings.sim_factor > 0) {
    log(LogLevel::warn, "the factors do nothing without --device phone on the real clock");
  }
  log(LogLevel::info, fmt::format("looplab {} runs {}: {}", version(), options.scene,
                                  describe_changes({}, setup.settings)));
  return setup;
}

bool lacks_a_core(const Settings& settings) {
  return settings.mode == Mode::multi && settings.clock == ClockKind::real && usable_cores() <= 1;
}

void print_summary(const Summary& summary, bool json) {
  log(LogLevel::info,
      fmt::format("ended after {} frames and {} steps, with {} escapes", summary.frames(),
                  summary.progress.steps, summary.census.escaped));
  if (summary.progress.speed_limited_steps > 0) log(LogLevel::warn, speed_limit_notice);
  if (lacks_a_core(summary.settings)) log(LogLevel::warn, one_core_notice);
  if (summary.lost_samples > 0) {
    log(LogLevel::warn, fmt::format("{} timing samples were lost, as frames were very far apart",
                                    summary.lost_samples));
  }
  print(json ? summary_json(summary) + '\n' : summary_text(summary));
}

}  // namespace looplab
