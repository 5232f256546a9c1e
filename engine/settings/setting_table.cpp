// Turns setting_list.hpp into the table that the rest of the program reads.
#include <algorithm>
#include <stdexcept>

#include "engine/settings/handoff_about.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

std::vector<std::string_view> of_each_handoff(std::string_view HandoffAbout::* text) {
  std::vector<std::string_view> texts;
  for (const HandoffAbout& handoff : all_handoffs()) texts.push_back(handoff.*text);
  return texts;
}

Setting bound(Setting setting, std::string_view member, SettingField access) {
  setting.field = access;
  if (setting.column.empty()) setting.column = member;
  return setting;
}

std::vector<Setting> listed_settings() {
  using enum SettingGroup;
  return {
#define LOOPLAB_SETTING(type, member, initial, ...) \
  bound(__VA_ARGS__, #member, field<&Settings::member>()),
#include "engine/settings/setting_list.hpp"
  };
}

/// The column sets that releases have closed, each in the order of its columns.
std::vector<std::vector<std::string_view>> closed_sets() {
  return {{"mode",        "overload",   "objects",    "device",      "frame-cost",  "step-cost",
           "frame-spike", "step-spike", "spikes",     "spike-every", "main-factor", "sim-factor",
           "step",        "hz",         "max-delta",  "max-steps",   "clamp",       "handoff",
           "clock",       "smoothing",  "ghost",      "display",     "fps",         "vsync",
           "ticks",       "tick-owner", "tick-state", "scheduler",   "overlap",     "ccd",
           "hold-energy", "speed",      "wall",       "seed"},
          {"terrain", "casters", "workers", "priority", "tile", "show-tiles", "kernel",
           "kernel-radius", "show-velocities", "show-contacts", "show-trails", "watch"}};
}

std::vector<Setting> in_column_order(std::vector<Setting> rest) {
  std::vector<Setting> table;
  int set = 1;
  for (const auto& names : closed_sets()) {
    for (const std::string_view name : names) {
      const auto found = std::ranges::find(rest, name, &Setting::name);
      if (found == rest.end())
        throw std::logic_error("a released setting is missing: " + std::string(name));
      table.emplace_back(*found).column_set = set;
      rest.erase(found);
    }
    ++set;
  }
  for (const Setting& setting : rest) table.emplace_back(setting).column_set = last_column_set;
  return table;
}

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> table = in_column_order(listed_settings());
  return table;
}

Settings Settings::without_load() const {
  Settings idle = *this;
  for (const Setting& setting : all_settings()) {
    if (setting.is_load) setting.set(idle, setting.get({}));
  }
  return idle;
}

}  // namespace looplab
