#include <gmock/gmock.h>

#include "app/platform/event_queue.hpp"
#include "app/tools/pointer_tool.hpp"
#include "app/ui/kit/decimate.hpp"
#include "app/ui/world/history.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

const Rect viewport{{0, 40}, {900, 500}};

TEST(Decimate, KeepsEverySpike) {
  const auto point = [](std::size_t i) {
    return Vec2{static_cast<float>(i) / 100, i == 1234 ? 0.0F : i == 1250 ? 99.0F : 60.0F};
  };
  std::vector<float> kept;
  decimate(10'000, point, [&](Vec2 p) { kept.push_back(p.y); });
  ASSERT_EQ(kept.size(), 101);
  EXPECT_EQ(kept[12], 0);
  EXPECT_EQ(kept[13], 99);
}

TEST(Camera, ZoomingKeepsThePointUnderThePointer) {
  Camera camera;
  const Vec2 pointer{300, 200};
  const Vec2 before = camera.project({}, viewport).to_world(pointer);
  camera.zoom(camera.project({}, viewport), pointer, 3);
  EXPECT_LT(length(camera.project({}, viewport).to_world(pointer) - before), 1e-4);
}

TEST(PointerTool, APressOnABodyGrabsItAndAPressElsewherePans) {
  const Runner runner(contact(), settings_with("objects=4"));
  const BodyView& body = runner.picture().snapshot->bodies[2];
  Camera camera;
  const Projection projection = camera.project({}, viewport);
  PointerTool tool;
  std::vector<Command> commands;
  const auto gesture = [&](Vec2 from) {
    tool.update({.position = from, .primary = true}, runner.picture(), projection, camera,
                commands);
    tool.update({.position = from + Vec2{30, 0}}, runner.picture(), projection, camera, commands);
  };

  gesture(projection.to_window(body.pose.position));
  EXPECT_EQ(std::get<Grab>(commands.front()).body, body.id);
  EXPECT_TRUE(std::holds_alternative<Release>(commands.back()));
  EXPECT_TRUE(camera.fits());

  gesture({5, 50});
  EXPECT_NEAR(camera.project({}, viewport).origin.x, projection.origin.x + 30, 1e-2);
}

TEST(EventQueue, EachPressAndReleaseGetsAFrameOfItsOwn) {
  EventQueue queue;
  for (const Uint32 type : {SDL_MOUSEMOTION, SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP,
                            SDL_MOUSEMOTION, SDL_MOUSEMOTION, SDL_MOUSEBUTTONDOWN}) {
    queue.push(SDL_Event{.type = type});
  }
  for (const std::size_t count : {2, 1, 3, 0}) EXPECT_EQ(queue.take_for_frame(false).size(), count);
}

TEST(History, ASliderDragLeavesOneMarker) {
  Settings settings;
  History history(settings);
  for (int frame = 1; frame <= 200; ++frame) {
    if (frame <= 30) settings.overload = frame * 10'000;
    if (frame == 150) settings.mode = Mode::single;
    history.on_frame({.present = frame * 16ms}, settings);
  }
  ASSERT_EQ(history.markers().size(), 2);
  EXPECT_EQ(history.markers()[0].text.english(), "Overload 300,000");
  EXPECT_EQ(history.markers()[1].text.english(), "Mode single");
}

TEST(History, KeepsTheLastHour) {
  History history({});
  for (Time time = row_period; time <= 61min; time += row_period) history.on_row({.time = time});
  EXPECT_EQ(history[0].time_s, 60.25);
  EXPECT_EQ(history[history.first_at(3000)].time_s, 3000);
  EXPECT_EQ(history[history.size() - 1].time_s, 3660);
}

}  // namespace
}  // namespace looplab::test
