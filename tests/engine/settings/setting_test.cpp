#include "engine/settings/setting.hpp"

#include <gmock/gmock.h>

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

TEST(Setting, WithoutLoadTakesOffEveryLoadAndNothingElse) {
  const std::string rest = "mode=single objects=700 hz=30 spikes=random";
  const Settings loaded = settings_with(rest +
                                        " overload=9 frame-cost=1 step-cost=2 frame-spike=3 "
                                        "step-spike=4 ticks=5 casters=6 device=phone");
  EXPECT_EQ(describe_changes(settings_with(rest), loaded.without_load()), "");
}

// Programs name the members in this order, and C++ accepts no other.
TEST(Setting, MembersKeepTheirOrder) {
  constexpr Settings settings{.mode = Mode::single,
                              .step = StepPolicy::fixed,
                              .objects = 9,
                              .overload = 8,
                              .sim_factor = 2,
                              .hz = 30,
                              .clock = ClockKind::modelled,
                              .ticks = 7,
                              .seed = 6,
                              .kernel_radius = 5,
                              .watch = 4};
  EXPECT_EQ(setting_named("objects").get(settings), 9);
  EXPECT_EQ(setting_named("watch").get(settings), 4);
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
