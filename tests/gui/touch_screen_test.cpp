// Fingers on real panels. xdotool has none, so the window is in this process, and they are put into
// SDL's queue as a web page does.
#include <SDL.h>
#include <gmock/gmock.h>

#include "app/ui/kit/widgets.hpp"
#include "app/ui/live/tool_palette.hpp"
#include "tests/gui/desktop.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

/// A column of a slider and buttons, and a scene with its tools.
class TouchScreen : public testing::Test {
 protected:
  static constexpr Rect column{{900, 0}, {1200, 300}};
  static constexpr Vec2 on_slider{950, 30};
  static constexpr Vec2 on_button{950, 150};

  static Window open_on(const Screen& screen) {
    SDL_setenv("DISPLAY", screen.variable().substr(screen.variable().find(':')).c_str(), 1);
    return {"Touch", {1280, 720}};
  }

  void finger(Uint32 type, Vec2 place, SDL_FingerID id = 1) {
    SDL_Event event{};
    event.tfinger = {.type = type,
                     .touchId = 1,
                     .fingerId = id,
                     .x = place.x / window_.size().x,
                     .y = place.y / window_.size().y};
    SDL_PushEvent(&event);
  }

  /// All within one frame, as when frames are slow.
  void swipe(Vec2 from, Vec2 to) {
    finger(SDL_FINGERDOWN, from);
    finger(SDL_FINGERMOTION, to);
    finger(SDL_FINGERUP, to);
    settle();
  }
  void tap(Vec2 place) { swipe(place, place); }

  /// The first finger has dragged a while by the time that the second lands.
  void late_pinch(Vec2 from) {
    finger(SDL_FINGERDOWN, from);
    finger(SDL_FINGERMOTION, from + Vec2{40, 20});
    frames(3);
    finger(SDL_FINGERDOWN, from + Vec2{140, 20}, 2);
    finger(SDL_FINGERMOTION, from + Vec2{240, 20}, 2);
    frames(2);
    finger(SDL_FINGERUP, from + Vec2{240, 20}, 2);
    finger(SDL_FINGERUP, from + Vec2{40, 20});
    settle();
  }

  void choose_tool(SDL_Keycode key) {
    SDL_Event event{};
    event.key = {.type = SDL_KEYDOWN, .keysym = {SDL_GetScancodeFromKey(key), key}};
    SDL_PushEvent(&event);
    settle();
  }

  void settle() {
    frames(2);
    ASSERT_TRUE(eventually([this] {
      frames(1);
      return gui_.idle();
    }));
  }

  void frames(int count) {
    for (int i = 0; i < count; ++i) {
      gui_.begin_frame(1);
      ui_.begin_frame(1, {{}, window_.size()});
      show_column();
      show_scene();
      ui_.end_frame();
      ImGui::EndFrame();
      editor_.sent();
    }
  }

  void show_column() {
    Stack stack(ui_, "column", column);
    share_ = slider(ui_, stack.row(40, 0), "share", share_, palette::main).value_or(share_);
    for (const TextView name : {TextView("a"), TextView("b"), TextView("c")})
      clicks_ += button(ui_, stack.row(200, 0), {name, name}) ? 1 : 0;
    scrolled_ = ImGui::GetScrollY();
  }

  void show_scene() {
    Rect stage{{}, {900, 600}};
    tools_.show_all(ui_, stage);
    scene_.reserve_left_button(tools_.has_pointer());
    scene_.read_pointer(ui_, stage, runner_.picture(), commands_);
    tools_.use(ui_, scene_, {editor_.scene(), runner_.picture(), history_, runner_.settings()},
               commands_);
  }

  Screen screen_{"1280x720"};
  Window window_ = open_on(screen_);
  Gui gui_{window_};
  Ui ui_{gui_};
  Runner runner_{contact(), settings_with("objects=4")};
  History history_{runner_.settings()};
  Editor editor_{runner_.shared_scene(), Origin::built_in};
  ToolOptions options_;
  ToolPalette tools_{editor_, options_};
  Camera camera_;
  ScenePanel scene_{"scene", camera_};
  std::vector<Command> commands_;
  double share_ = 0.5;
  int clicks_ = 0;
  float scrolled_ = 0;
};

TEST_F(TouchScreen, AColumnTakesTapsAndSlidesAndScrollsWithoutEither) {
  settle();
  tap(on_button);
  EXPECT_EQ(clicks_, 1);
  EXPECT_FALSE(ImGui::IsMousePosValid());
  swipe(on_slider, {1250, 60});
  EXPECT_EQ(share_, 1);

  swipe(on_slider, on_slider - Vec2{0, 25});
  EXPECT_GE(scrolled_, 24);
  swipe(on_button, on_button + Vec2{5, 30});
  EXPECT_EQ(share_, 1);
  EXPECT_EQ(clicks_, 1);
}

TEST_F(TouchScreen, OneFingerDragsABodyAndTwoZoomAboutThemselves) {
  settle();
  const BodyView& body = runner_.picture().snapshot->bodies[2];
  const Vec2 on_body = scene_.projection().to_window(body.pose.position);
  swipe(on_body, on_body + Vec2{0, 50});
  ASSERT_FALSE(commands_.empty());
  EXPECT_EQ(std::get<Grab>(commands_.front()).body, body.id);
  EXPECT_TRUE(std::holds_alternative<Release>(commands_.back()));

  commands_.clear();
  const Projection before = scene_.projection();
  finger(SDL_FINGERDOWN, on_body);
  finger(SDL_FINGERDOWN, on_body + Vec2{50, 0}, 2);
  finger(SDL_FINGERUP, on_body + Vec2{100, 0}, 2);
  finger(SDL_FINGERUP, on_body);
  settle();
  EXPECT_TRUE(commands_.empty());
  EXPECT_NEAR(scene_.projection().scale / before.scale, 2, 1e-3);
  EXPECT_LT(length(scene_.projection().to_window(body.pose.position) - on_body), 0.1);
}

TEST_F(TouchScreen, APinchThatBeginsLateLeavesNothingOfAnyToolBehind) {
  settle();
  choose_tool(SDLK_1);
  tap({400, 300});
  choose_tool(SDLK_7);
  tap({600, 300});
  const Scene before = editor_.scene();
  ASSERT_EQ(before.bodies.size(), 1);
  ASSERT_TRUE(before.foam);
  for (const ToolInfo& tool : all_tools()) {
    choose_tool(tool.key);
    camera_.fit();
    late_pinch({400, 300});
    EXPECT_TRUE(editor_.scene() == before) << tool.label.english();
    EXPECT_FALSE(camera_.fits()) << tool.label.english();
  }
}

TEST_F(TouchScreen, TapsMakeAPolygon) {
  settle();
  choose_tool(SDLK_3);
  for (const Vec2 corner : {Vec2{400, 300}, Vec2{500, 300}, Vec2{450, 200}, Vec2{408, 304}})
    tap(corner);
  EXPECT_EQ(editor_.scene().bodies.size(), 1);
}

}  // namespace
}  // namespace looplab::test
