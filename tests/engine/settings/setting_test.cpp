#include "engine/settings/setting.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "engine/experiment/result.hpp"
#include "engine/settings/handoff_about.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

std::string refusal(std::string_view name, std::string_view typed) {
  return message_of(ErrorCode::bad_value, [&] { setting_named(name).parse(typed); });
}

TEST(Setting, EachHasItsOwnFieldAndReadsBackWhatItWrites) {
  for (const Setting& setting : all_settings()) {
    SCOPED_TRACE(setting.name);
    Settings settings;
    const double usual = setting.get(settings);
    EXPECT_EQ(setting.parse(setting.format(usual)), usual);
    EXPECT_TRUE(setting.help.ends_with('.'));

    const double other = setting.choices.empty() ? setting.range.high : usual == 0 ? 1 : 0;
    setting.set(settings, other);
    EXPECT_EQ(setting.parse(setting.display(setting.get(settings))), other);
    for (const Setting& rest : all_settings()) {
      EXPECT_EQ(rest.get(settings) != rest.get({}), &rest == &setting) << rest.name;
    }
  }
}

// They share the JSON summary and the CSV files, where one would hide the other.
TEST(Setting, NoSettingOrMetricHasTheNameOfAnother) {
  std::set<std::string> keys{"looplab", "scene", "basis", "state_hash", "histogram"};
  const auto add = [&](std::string_view key) { EXPECT_TRUE(keys.emplace(key).second) << key; };
  for (const Setting& setting : all_settings()) {
    if (setting.name != "objects") add(setting.column);  // the summary has the true count
    EXPECT_EQ(find_setting(setting.name), &setting) << setting.name;
  }
  for (const Metric& metric : all_metrics()) add(metric.key);
  for (const TimingInfo& timing : timings) add(std::string(timing.key) + "_ms");
}

TEST(Setting, WithoutLoadTakesOffEveryLoadAndNothingElse) {
  const std::string rest = "mode=single objects=700 hz=30 spikes=random";
  const Settings loaded = settings_with(rest +
                                        " overload=9 frame-cost=1 step-cost=2 frame-spike=3 "
                                        "step-spike=4 ticks=5 casters=6 device=phone");
  EXPECT_EQ(describe_changes(settings_with(rest), loaded.without_load()), "");
}

// Programs initialise the members in this order, by name or by position.
TEST(Setting, ReleasedMembersKeepTheirPlaces) {
  std::string members;
#define LOOPLAB_SETTING(type, member, ...) members += #member " ";
#include "engine/settings/setting_list.hpp"
  EXPECT_THAT(
      members,
      testing::StartsWith(
          "mode step objects overload frame_cost_ms step_cost_ms frame_spike_ms step_spike_ms "
          "spikes spike_every_s device main_factor sim_factor hz fps vsync max_delta_ms "
          "max_steps clamp_ms handoff smoothing ghost display_hz clock ticks tick_owner "
          "tick_state scheduler overlap ccd hold_energy speed_m_s wall_m seed terrain casters "
          "workers priority tile show_tiles kernel kernel_radius show_velocities show_contacts "
          "show_trails watch "));
}

TEST(Setting, EachEnumHasAChoiceForEachValue) {
  std::map<std::string, std::size_t> values;
  const auto note = [&](const std::string& name, std::string_view list) {
    values[name.substr(0, name.find(' '))] = std::ranges::count(list, ',') + 1;
  };
#define LOOPLAB_CHOICES(name, ...) note(#name, #__VA_ARGS__);
#include "engine/settings/setting_list.hpp"
  values.at("HandoffKind") = all_handoffs().size();  // these need no name in the enum

  std::map<std::string, std::size_t> choices;
  const auto count = [&](const std::string& type, const SettingField& access) {
    for (const Setting& setting : all_settings()) {
      if (setting.field.get == access.get && values.contains(type))
        choices[type] = setting.choices.size();
    }
  };
#define LOOPLAB_SETTING(type, member, ...) count(#type, field<&Settings::member>());
#include "engine/settings/setting_list.hpp"
  EXPECT_EQ(choices, values);
}

TEST(Setting, ValuesReadAsPeopleTypeThem) {
  for (const char* typed : {"3000000", "3,000,000", " 3e6 ", "+3_000_000", "3 000 000"}) {
    EXPECT_EQ(setting_named("overload").parse(typed), 3e6) << typed;
  }
  EXPECT_EQ(setting_named("mode").parse("Single"), 1);
  EXPECT_EQ(setting_named("fps").parse("0"), 0);
  EXPECT_EQ(find_setting("frame_cost"), find_setting("frame-cost"));
}

TEST(Setting, ARefusalSaysWhatWouldBeAccepted) {
  EXPECT_EQ(refusal("objects", "0"), "\"0\" is outside the range 1 to 20,000 bodies");
  EXPECT_EQ(refusal("objects", "1.5"), "\"1.5\" is not a whole number");
  EXPECT_EQ(refusal("objects", "1,5"), "\"1,5\" is not a number");
  EXPECT_EQ(refusal("hz", "59,94"), "\"59,94\" is not a number; use a decimal point");
  EXPECT_EQ(refusal("hz", "nan"), "\"nan\" is not a number");
  EXPECT_EQ(refusal("mode", "dual"), "\"dual\" is not multi or single");
  EXPECT_THAT(refusal("overlaod", "1"), testing::HasSubstr("did you mean \"overload\""));
}

}  // namespace
}  // namespace looplab::test
