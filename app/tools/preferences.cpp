#include "app/tools/preferences.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "engine/core/error.hpp"
#include "engine/core/json_object.hpp"
#include "engine/core/log.hpp"
#include "engine/core/text_file.hpp"
#include "engine/core/user_files.hpp"
#include "engine/os/file.hpp"

namespace looplab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view format = "looplab-preferences";
constexpr const char* file_name = "preferences.json";
constexpr std::size_t most_finished = 500;

/// Keys that it does not know are ignored, so that versions can share the file.
Preferences read_preferences(const Json& object) {
  object.expect_format(format, 1);
  Preferences values;
  const auto read = [&]<class Number>(std::string_view key, Number& out, double low, double high) {
    if (const Json* value = object.find(key))
      out = static_cast<Number>(std::clamp(value->number(-1e9, 1e9), low, high));
  };
  read("width", values.size.width, smallest_window.width, 8192);
  read("height", values.size.height, smallest_window.height, 8192);
  read("page", values.page, 0, 99);
  read("control_tab", values.control_tab, 0, 99);
  read("plot_tab", values.plot_tab, 0, 99);
  read("brush_radius", values.tools.brush_radius, 0.2, 3);
  for (const auto& [key, out] : {std::pair{"snap", &values.tools.snap},
                                 {"more_settings", &values.more_settings},
                                 {"hint_dismissed", &values.hint_dismissed}}) {
    if (const Json* flag = object.find(key)) *out = flag->boolean();
  }
  if (const Json* theme = object.find("theme"))
    values.theme = static_cast<Theme>(theme->choice(theme_names));
  if (const Json* language = object.find("language")) values.language = language->string();
  if (const Json* folder = object.find("export_folder")) values.export_folder = folder->string();
  if (const Json* panels = object.find("panels")) {
    for (const Json& panel : panels->members()) {
      values.panels[std::string(panel.key())] = {
          static_cast<float>(panel.at("size").number(0, 1e5)), panel.at("folded").boolean()};
    }
  }
  if (const Json* recent = object.find("recent")) {
    for (const Json& path : recent->items(0, 100)) values.recent.emplace_back(path.string());
  }
  if (const Json* finished = object.find("finished_lessons")) {
    for (const Json& lesson : finished->items(0, most_finished))
      values.note_finished(lesson.string());
  }
  return values;
}

std::string text_of(const Preferences& values) {
  std::string recent;
  for (const fs::path& path : values.recent)
    recent.append(recent.empty() ? "" : ", ").append(json_string(path.string()));
  std::string finished;
  for (const std::string& lesson : values.finished_lessons)
    finished.append(finished.empty() ? "" : ", ").append(json_string(lesson));
  JsonObject panels;
  for (const auto& [name, panel] : values.panels)
    panels.child(name, JsonObject().add("size", panel.size).add("folded", panel.folded));
  return fmt::format(R"({{
  "format": "{}",
  "version": 1,
  "width": {}, "height": {},
  "page": {}, "control_tab": {}, "plot_tab": {},
  "more_settings": {}, "hint_dismissed": {},
  "theme": "{}", "language": {},
  "snap": {}, "brush_radius": {},
  "panels": {},
  "export_folder": {},
  "recent": [{}],
  "finished_lessons": [{}]
}}
)",
                     format, values.size.width, values.size.height, values.page, values.control_tab,
                     values.plot_tab, values.more_settings, values.hint_dismissed,
                     theme_names.at(static_cast<std::size_t>(values.theme)),
                     json_string(values.language), values.tools.snap, values.tools.brush_radius,
                     panels.text(), json_string(values.export_folder.string()), recent, finished);
}

void write_preferences(const fs::path& path, const Preferences& values) {
  try {
    make_folder(path.parent_path());
    write_atomically(path, text_of(values));
  } catch (const Error& failure) {
    log(LogLevel::warn, fmt::format("the preferences are not saved: {}", failure.what()));
  }
}

}  // namespace

void Preferences::note_finished(const std::string& lesson) {
  std::erase(finished_lessons, lesson);
  if (finished_lessons.size() == most_finished) finished_lessons.erase(finished_lessons.begin());
  finished_lessons.push_back(lesson);
}

void Preferences::note_recent(const fs::path& path) {
  std::erase(recent, path);
  recent.insert(recent.begin(), path);
  recent.resize(std::min(recent.size(), most_recent));
}

WindowSize remembered_size(const fs::path& folder) {
  if (folder.empty()) return {};
  try {
    const fs::path path = folder / file_name;
    return read_preferences(Json::parse({path.string(), read_text_file(path)})).size;
  } catch (const Error&) {
    return {};
  }
}

PreferencesFile::PreferencesFile(const fs::path& folder, bool with_tabs) {
  if (folder.empty()) return;
  path_ = folder / file_name;
  if (std::error_code unknown; !fs::exists(path_, unknown)) return;
  try {
    kept_ = values = read_preferences(Json::parse({path_.string(), read_text_file(path_)}));
    if (!with_tabs) values.page = values.control_tab = values.plot_tab = 0;
  } catch (const Error& failure) {
    std::ignore = os::move_file(path_, path_.string() + ".unread");
    problem = Text("The preferences were set aside as preferences.json.unread. {}",
                   verbatim(failure.what()));
  }
}

void PreferencesFile::save() {
  if (writing_.valid()) writing_.get();
  if (!path_.empty()) write_preferences(path_, values);
}

void PreferencesFile::keep() {
  if (path_.empty() || values == kept_) return;
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return;
  kept_ = values;
  writing_ = std::async(std::launch::async, write_preferences, path_, values);
}

}  // namespace looplab
