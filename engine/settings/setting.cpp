#include "engine/settings/setting.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>

#include <cmath>
#include <sstream>

#include "engine/core/error.hpp"
#include "engine/core/json_object.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/machine.hpp"

namespace looplab {
namespace {

/// Removes separators that stand before each group of exactly three digits, and no others.
void remove_thousands_separators(std::string& text) {
  const auto separates = [](char c) { return c == ',' || c == '_' || c == ' '; };
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (separates(text[i]) && (i == 0 || (text.size() - i) % 4 != 0)) return;
  }
  std::erase_if(text, separates);
}

std::string setting_advice(std::string_view typed) {
  std::vector<std::string_view> names;
  for (const Setting& setting : all_settings()) names.push_back(setting.name);
  return advice_for(typed, names, "`looplab help all` lists them");
}

}  // namespace

double parse_number(std::string_view typed, bool whole) {
  std::string text = tidy(typed);
  if (text.starts_with('+')) text.erase(0, 1);
  if (whole) remove_thousands_separators(text);

  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, problem] = fast_float::from_chars(text.data(), end, value);
  if (problem != std::errc() || stop != end || !std::isfinite(value)) {
    const bool comma = !whole && text.find(',') != std::string::npos;
    throw Error(ErrorCode::bad_value, fmt::format("{} is not a number{}", in_quotes(typed),
                                                  comma ? "; use a decimal point" : ""));
  }
  if (whole && value != std::floor(value)) {
    throw Error(ErrorCode::bad_value, fmt::format("{} is not a whole number", in_quotes(typed)));
  }
  return value == 0 ? 0 : value;  // never -0
}

double Setting::parse(std::string_view typed) const {
  if (has_auto && tidy(typed) == "auto") return auto_value;
  if (choices.empty()) {
    const double value = parse_number(typed, field.whole);
    if ((value >= range.low && value <= range.high) || (value == 0 && !zero.empty())) return value;
    throw Error(ErrorCode::bad_value,
                fmt::format("{} is outside the range {}", in_quotes(typed), accepted()));
  }
  const std::string word = tidy(typed);
  if (field.toggle && (word == "true" || word == "yes" || word == "1")) return 1;
  if (field.toggle && (word == "false" || word == "no" || word == "0")) return 0;
  const auto found = std::ranges::find(choices, word);
  if (found == choices.end()) {
    throw Error(ErrorCode::bad_value, fmt::format("{} is not {}", in_quotes(typed), accepted()));
  }
  return static_cast<double>(found - choices.begin());
}

double Setting::read(const Json& value) const {
  const std::string typed = value.as_typed();
  try {
    return parse(typed);
  } catch (const Error& problem) {
    value.fail(value.key() == name ? problem.what()
                                   : fmt::format("{} for {}", problem.what(), name));
  }
}

std::string_view Setting::choice_name(double value) const {
  return choices.at(static_cast<std::size_t>(value));
}

std::string Setting::format(double value) const {
  if (!choices.empty()) return std::string(choice_name(value));
  return is_auto(value) ? "auto" : fmt::format("{}", value);
}

std::string Setting::reported(const Settings& settings) const {
  return custom != nullptr && settings.custom.*custom ? "custom" : format(get(settings));
}

std::string Setting::json(double value) const {
  return choices.empty() && !is_auto(value) ? format(value) : json_string(format(value));
}

std::string Setting::display(double value) const {
  if (choices.empty() && field.whole) return with_thousands(std::llround(value));
  return format(value);
}

std::string Setting::describe(double value) const {
  // The label of a count already says what is counted.
  const bool with_unit = !unit.empty() && !field.whole && !is_auto(value);
  return fmt::format("{} {}{}{}", label, display(value), with_unit ? " " : "",
                     with_unit ? unit : "");
}

std::string Setting::accepted() const {
  if (!choices.empty()) return list_of(choices);
  std::string text = fmt::format("{} to {}", display(range.low), display(range.high));
  if (!unit.empty()) text += fmt::format(" {}", unit);
  if (!zero.empty()) text += fmt::format(", or 0 for {}", zero);
  return has_auto ? text + ", or auto" : text;
}

const Setting* find_setting(std::string_view name) {
  const auto matches = [name](std::string_view known) {
    return std::ranges::equal(name, known,
                              [](char a, char b) { return a == b || (a == '_' && b == '-'); });
  };
  for (const Setting& setting : all_settings()) {
    if (matches(setting.name) || setting.column == name) return &setting;
  }
  return nullptr;
}

const Setting& setting_named(std::string_view name) {
  if (const Setting* setting = find_setting(name)) return *setting;
  throw Error(ErrorCode::bad_value,
              fmt::format("unknown setting {}; {}", in_quotes(name), setting_advice(name)));
}

const Setting& setting_named_by(const Json& member) {
  if (const Setting* setting = find_setting(member.key())) return *setting;
  if (member.key() == "load" || member.key() == "process")
    member.fail("only an experiment's own \"settings\" can name a capture; or give it with --load");
  member.fail("unknown setting; " + setting_advice(member.key()));
}

std::vector<SettingValue> read_setting_values(const Json& object,
                                              std::initializer_list<std::string_view> others) {
  std::vector<SettingValue> values;
  for (const Json& member : object.members()) {
    if (std::ranges::count(others, member.key()) != 0) continue;
    member.attempt([&] {
      const Setting& setting = setting_named_by(member);
      if (std::ranges::count(values, &setting, &SettingValue::setting) != 0)
        member.fail("this setting appears twice");
      values.push_back({&setting, setting.read(member)});
    });
  }
  return values;
}

std::vector<SettingValue> read_window_settings(const Json& object) {
  std::vector<SettingValue> values = read_setting_values(object);
  for (const SettingValue& given : values) {
    object.attempt([&] {
      const auto& [setting, value] = given;
      if (setting->name == "clock") object.fail("this file cannot choose the clock");
      if (setting->window_high > 0 && value > setting->window_high) {
        object.fail(fmt::format("{} over {} would freeze the window", setting->name,
                                setting->display(setting->window_high)));
      }
    });
  }
  return values;
}

std::string settings_text(const Settings& settings, const Settings& usual) {
  JsonObject object;
  for (const Setting& setting : all_settings()) {
    if (setting.get(settings) != setting.get(usual))
      object.raw(setting.name, setting.json(setting.get(settings)));
  }
  return object.text();
}

Settings for_any_computer(Settings settings, const Settings& usual) {
  settings.load = nullptr;
  settings.custom = {};
  settings.clock = usual.clock;
  settings.vsync = usual.vsync;
  settings.main_factor = usual.main_factor;
  settings.sim_factor = usual.sim_factor;
  settings.multiply_ns = settings.reference_step_ms = 0;
  for (const Setting& setting : all_settings()) {
    if (setting.window_high > 0)
      setting.set(settings, std::min(setting.get(settings), setting.window_high));
  }
  return settings;
}

void read_settings(const Json& object, Settings& settings) {
  for (const auto& [setting, value] : read_setting_values(object)) setting->set(settings, value);
}

std::string describe_changes(const Settings& before, const Settings& after) {
  std::string text;
  for (const Setting& setting : all_settings()) {
    const double value = setting.get(after);
    if (value == setting.get(before)) continue;
    if (!text.empty()) text += "; ";
    text += setting.describe(value);
  }
  if (after.load != before.load) {
    if (!text.empty()) text += "; ";
    text += after.load != nullptr ? "Load " + printable(after.load->name()) : "No captured load";
  }
  return text;
}

bool describes_loop(const Setting& setting) {
  return setting.name == "mode" || setting.name == "step-cost" ||
         setting.group == SettingGroup::loop ||
         (setting.group == SettingGroup::display && !setting.needs_window);
}

std::string loop_text(const Settings& settings) {
  if (settings.vsync || settings.custom != CustomParts{}) return {};
  std::string text;
  for (const Setting& setting : all_settings()) {
    double value = setting.get(settings);
    if (setting.name == "cores" && settings.loop().has_workers) value = settings.job_cores();
    if (setting.name == "step-cost" && !settings.has_simulator()) continue;
    if (describes_loop(setting) && (value != setting.get({}) || setting.name == "mode"))
      text += fmt::format("{}{}={}", text.empty() ? "" : " ", setting.name, setting.format(value));
  }
  return text;
}

std::optional<Settings> settings_in_loop_text(std::string_view text) {
  if (!text.starts_with("mode=")) return std::nullopt;
  Settings settings;
  std::istringstream words{std::string(text)};
  try {
    for (std::string name, value; std::getline(words >> std::ws, name, '=') && words >> value;) {
      const Setting& setting = setting_named(name);
      setting.set(settings, setting.parse(value));
    }
  } catch (const Error&) {
    return std::nullopt;
  }
  return settings;
}

int Settings::job_cores() const {
  if (cores > 0) return cores;
  if (clock == ClockKind::modelled) return 4;
  static const int usable = std::clamp(static_cast<int>(os::usable_cores()), 1, most_cores);
  return usable;
}

bool Settings::runs_like(Settings other) const {
  for (const auto overlay :
       {&Settings::ghost, &Settings::show_tiles, &Settings::show_velocities,
        &Settings::show_contacts, &Settings::show_trails, &Settings::show_forces})
    other.*overlay = this->*overlay;
  other.watch = watch;
  return other == *this;
}

Settings Settings::with_load(const CapturedLoad* captured) const {
  Settings next = *this;
  next.load = captured;
  if (load != nullptr) {
    for (const auto& [setting, value] : load->loop) {
      if (setting->get(next) == value) setting->set(next, setting->get({}));
    }
  }
  if (captured != nullptr) {
    for (const auto& [setting, value] : captured->loop) setting->set(next, value);
  }
  return next;
}

Settings Settings::without_load() const {
  Settings idle = with_load(nullptr);
  for (const Setting& setting : all_settings()) {
    if (setting.is_load) setting.set(idle, setting.get({}));
  }
  return idle;
}

}  // namespace looplab
