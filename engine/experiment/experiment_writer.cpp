
#include <fmt/core.h>

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/json_object.hpp"
#include "engine/core/text_file.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/os/path.hpp"
#include "engine/scene/scene_file.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

JsonObject values_object(std::span<const SettingValue> values) {
  JsonObject out;
  for (const auto& [setting, value] : values) out.raw(setting->name, setting->json(value));
  return out;
}

std::string path_in(const fs::path& folder, const fs::path& file) {
  const fs::path whole = os::full_path(file);
  const fs::path relative = os::real_path(whole).lexically_proximate(os::real_path(folder));
  // No relative path leads from one of Windows' network shares to another.
  const bool leads_there =
      !folder.empty() && os::real_path(folder / relative) == os::real_path(whole);
  std::string name = (leads_there ? relative : whole).string();
  std::ranges::replace(name, static_cast<char>(fs::path::preferred_separator),
                       '/');  // which every system reads
  return json_string(name.find_first_of("/.") == std::string::npos ? "./" + name : name);
}

/// The reverse of `scene_name_from`.
std::string scene_name_in(const fs::path& folder, const std::string& origin) {
  return origin.find_first_of("/\\.") == std::string::npos ? json_string(origin)
                                                           : path_in(folder, origin);
}

JsonObject own_settings(const Experiment& experiment, const fs::path& folder) {
  JsonObject out = values_object(experiment.given);
  if (const CapturedLoad* load = experiment.base.load) {
    const auto& [process, from, to] = load->choice;
    out.raw("load", path_in(folder, load->path)).add("process", process, {});
    if (from > Duration::zero()) out.add("from", to_seconds(from));
    if (to != never) out.add("to", to_seconds(to));
  }
  return out;
}

std::string embedded(const Scene& scene) {
  std::string text;
  for (const char c : scene_text(scene)) text.append(1, c).append(c == '\n' ? 2 : 0, ' ');
  return text.substr(0, text.rfind('\n'));
}

JsonObject sweep_object(const Experiment& experiment, const fs::path& folder) {
  JsonObject out = JsonObject::with_a_line_each(2);
  for (const Factor& factor : experiment.factors) {
    out.list(factor.key, factor.levels, [&](const Level& level) {
      if (level.scene) return scene_name_in(folder, level.scene_origin);
      if (factor.setting != nullptr) return factor.setting->json(level.changes.at(0).value);
      return JsonObject()
          .name("name", level.label)
          .raw("settings", values_object(level.changes).text())
          .text();
    });
  }
  return out;
}

std::vector<std::string> chart_entries(const Experiment& experiment) {
  std::vector<std::string> entries;
  for (std::size_t i = 0; i < experiment.charts.size(); ++i) {
    const ChartOptions options =
        i < experiment.chart_options.size() ? experiment.chart_options[i] : ChartOptions{};
    JsonObject entry;
    entry.name("metric", experiment.charts[i]->key);
    if (options.against != nullptr) entry.name("against", options.against->key);
    if (options.only) entry.name("only", *options.only);
    const bool plain = options.against == nullptr && !options.only;
    entries.push_back(plain ? json_string(experiment.charts[i]->key) : entry.text());
  }
  return entries;
}

std::string published_text(const PublishedValue& point) {
  return JsonObject()
      .raw("settings", values_object(point.where).text())
      .add(point.metric->key, point.value)
      .text();
}

}  // namespace

std::string experiment_text(const Experiment& experiment, const fs::path& folder) {
  const bool embeds = experiment.scene_origin.empty();
  JsonObject out = JsonObject::with_a_line_each(1);
  const CapturedLoad* load = experiment.base.load;
  // The first version that can hold it, so that earlier releases open it too.
  out.name("format", experiment_format)
      .add("version", load != nullptr && load->choice.is_part() ? 3
                      : embeds || load != nullptr               ? 2
                                                                : 1)
      .add("name", experiment.name);
  out.add("description", experiment.description, {});
  out.child("settings", own_settings(experiment, folder))
      .child("sweep", sweep_object(experiment, folder));
  if (experiment.simulated) {
    out.add("simulated", to_seconds(*experiment.simulated));
  } else {
    out.add("warmup", to_seconds(experiment.warmup))
        .add("duration", to_seconds(experiment.duration));
  }
  out.add("repeats", experiment.repeats).add("split", experiment.split, {});
  out.list("charts", chart_entries(experiment), std::identity());
  if (!experiment.published.empty()) {
    out.child("published", JsonObject()
                               .name("source", experiment.published_source)
                               .list("points", experiment.published, published_text, true));
  }
  out.raw("scene",
          embeds ? embedded(*experiment.scene) : scene_name_in(folder, experiment.scene_origin));
  return out.text() + '\n';
}

Experiment checked(const Experiment& experiment) {
  // The capture is not read again, as it may be large, or gone.
  Experiment plain = experiment;
  plain.base.load = nullptr;
  Experiment read = read_own_text(experiment_text(plain, {}), [](const Json& document) {
    return read_experiment(document, {});
  });
  read.load = experiment.load;
  read.base.load = experiment.base.load;
  return read;
}

}  // namespace looplab
