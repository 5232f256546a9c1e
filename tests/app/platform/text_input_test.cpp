#include <SDL.h>
#include <gmock/gmock.h>

#include "app/platform/text_input.hpp"

namespace looplab::test {
namespace {

constexpr SDL_Rect field{100, 100, 80, 20};

class TextInputs : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(SDL_InitSubSystem(SDL_INIT_EVENTS), 0); }
  void TearDown() override { SDL_QuitSubSystem(SDL_INIT_EVENTS); }
};

void frame(TextInput& input, bool focused, bool click_waits = false) {
  input.begin_frame();
  input.add_field(field, focused);
  input.end_frame(click_waits);
}

void click(int x, int y) {
  SDL_Event press{.button = {.type = SDL_MOUSEBUTTONDOWN, .x = x, .y = y}};
  SDL_PushEvent(&press);
}

TEST_F(TextInputs, OnlyAClickOnAFieldStartsItBeforeAFrameHasSeenTheClick) {
  TextInput input;
  frame(input, false);
  click(50, 110);
  EXPECT_FALSE(SDL_IsTextInputActive());
  click(110, 110);
  EXPECT_TRUE(SDL_IsTextInputActive());
  frame(input, false, true);
  EXPECT_TRUE(SDL_IsTextInputActive());
  frame(input, false);  // the field was under a dialog, and did not get the focus
  EXPECT_FALSE(SDL_IsTextInputActive());
}

TEST_F(TextInputs, ACompositionIsKeptUntilItIsCommittedOrTheFieldIsLeft) {
  TextInput input;
  frame(input, true);
  const SDL_Event editing{.edit = {.type = SDL_TEXTEDITING, .text = "ふりこ"}};
  EXPECT_TRUE(input.take(editing));
  frame(input, true);
  EXPECT_EQ(input.composition(), "ふりこ");

  const char* longer = "ふりこのながさとしゅうきのかんけい";
  input.take({.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(longer)}});
  EXPECT_EQ(input.composition(), longer);
  EXPECT_FALSE(input.take({.text = {.type = SDL_TEXTINPUT, .text = "振り子"}}));
  EXPECT_EQ(input.composition(), "");

  input.take(editing);
  frame(input, false);
  EXPECT_EQ(input.composition(), "");
}

}  // namespace
}  // namespace looplab::test
