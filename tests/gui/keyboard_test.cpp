// Shortcuts and typing on other keyboard layouts.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/gui/desktop.hpp"

namespace looplab::test {
namespace {

/// X key codes, which name a key's place. Given a letter that the layout lacks, xdotool would add
/// it to the layout. These are the places on a US keyboard.
struct Keys {
  const char* layout = "us";
  int a = 38, c = 54, m = 58, q = 24, s = 39, v = 55, x = 53, y = 29, z = 52;
  int zero = 19, one = 10, comma = 59, minus = 20, plus = 21;
  const char* typed_by_a = "a";
};

const std::array layouts{
    Keys{},
    Keys{.layout = "ru", .typed_by_a = "ф"},
    Keys{.layout = "gr", .typed_by_a = "α"},
    Keys{.layout = "jp", .plus = 47},
    Keys{.layout = "fr", .a = 24, .m = 47, .q = 38, .z = 25, .comma = 58},
    Keys{.layout = "de", .y = 52, .z = 29, .minus = 61, .plus = 35},
};

class EachLayout : public testing::TestWithParam<Keys> {
 protected:
  EachLayout() {
    // X gives xdotool's keyboard its own map at the first key press, which would undo the layout.
    desktop.xdotool("key Shift_L");
    desktop.run({"setxkbmap", keys.layout});
    desktop.await_frames(2);
  }

  void press(int key) const { desktop.xdotool(fmt::format("key {}", key)); }
  /// Ctrl is let go first, as a quick typist may do.
  void press_with_ctrl(int key) const {
    desktop.xdotool(fmt::format("keydown 37 keydown {0} keyup 37 keyup {0}", key));
  }

  const Keys& keys = GetParam();
  Desktop desktop{"--frame-cost 1", "1280x720", {"LANG=C.UTF-8"}};
};

TEST_P(EachLayout, ShortcutsWork) {
  press(keys.comma);  // on the French layout, this is where a US keyboard has M
  press(keys.zero);
  desktop.await("frame-cost", "0");
  EXPECT_EQ(desktop.state("mode"), "multi");
  press(keys.m);
  desktop.await("mode", "single");
  for (const int zoom : {keys.plus, keys.minus}) {
    press(zoom);
    desktop.await("fits", "no");
    desktop.xdotool("key Home");
    desktop.await("fits", "yes");
  }
  desktop.click("page:Build");
  press(keys.one);
  desktop.await("tool", "Circle");
  press(keys.q);
  desktop.await("tool", "Select");
  press_with_ctrl(keys.q);
  ASSERT_TRUE(eventually([&] { return !desktop.process().running(); }));
  EXPECT_EQ(desktop.process().wait().status, 0);
}

TEST_P(EachLayout, EditingKeysWorkInAField) {
  press_with_ctrl(keys.s);
  desktop.await("text input", "on");
  press_with_ctrl(keys.a);
  press(keys.a);
  for (const int key : {keys.a, keys.x, keys.v, keys.v}) press_with_ctrl(key);  // two letters
  for (const int key : {keys.a, keys.c, keys.v, keys.v}) press_with_ctrl(key);  // four
  for (const int key : {keys.v, keys.v, keys.z, keys.z, keys.y}) press_with_ctrl(key);  // six
  desktop.xdotool("key Return");
  desktop.await_notice("Saved");
  EXPECT_THAT(desktop.folder().names_ending(".json"),
              testing::ElementsAre(fmt::format("{0}{0}{0}{0}{0}{0}.json", keys.typed_by_a)));
}

INSTANTIATE_TEST_SUITE_P(Keyboard, EachLayout, testing::ValuesIn(layouts),
                         [](const auto& test) { return test.param.layout; });

TEST(Keyboard, TextInputIsOnOnlyWhileAFieldHasTheFocus) {
  const Desktop desktop("");
  EXPECT_EQ(desktop.state("text input"), "off");
  for (const std::string& leave : {std::string("key Return"), std::string("key Escape"),
                                   desktop.move_to("Pause") + " click 1"}) {
    desktop.click("objects:entry");
    desktop.await("text input", "on");
    desktop.xdotool(leave);
    desktop.await("text input", "off");
  }
}

}  // namespace
}  // namespace looplab::test
