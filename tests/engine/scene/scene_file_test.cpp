#include "engine/scene/scene_file.hpp"

#include <gmock/gmock.h>

#include "engine/core/json.hpp"
#include "engine/physics/world.hpp"
#include "tests/support/property.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

std::string refusal(const std::string& members) {
  return message_of(ErrorCode::bad_file, [&] { scene_with(members); });
}

std::string shape_refusal(const std::string& shape) {
  return refusal(R"("bodies": [{"shapes": [)" + shape + "]}]");
}

TEST(SceneFile, ReadsBodiesAndShapes) {
  const auto scene = scene_with(R"("name": "Drop", "gravity": [0, -9.8],
    "bounds": {"width": 20, "height": 12},
    "bodies": [{"type": "dynamic", "position": [0, 5], "velocity": [2, 0], "shapes":
      [{"circle": 0.25}, {"box": [1, 0.5]}, {"polygon": [[0, 0], [0, 1], [1, 0], [0, 0]]}]}])");
  EXPECT_EQ(scene->name, "Drop");
  EXPECT_EQ(scene->bounds.size, (Vec2{20, 12}));
  const BodySpec& body = scene->bodies.at(0);
  EXPECT_EQ(body.velocity, (Vec2{2, 0}));
  EXPECT_EQ(std::get<Circle>(body.shapes[0]).radius, 0.25F);
  EXPECT_EQ(std::get<Polygon>(body.shapes[1]).points[2], (Vec2{0.5F, 0.25F}));
  EXPECT_THAT(std::get<Polygon>(body.shapes[2]).points,
              testing::ElementsAre(Vec2{1, 0}, Vec2{0, 1}, Vec2{0, 0}));
}

TEST(SceneFile, OnlyFormatAndVersionAreNeeded) {
  const auto scene = scene_with("");
  EXPECT_EQ(scene->gravity, (Vec2{0, -10}));
  EXPECT_EQ(scene->settings, Settings{});
}

TEST(SceneFile, TheContactSceneStartsWithoutContinuousCollision) {
  EXPECT_FALSE(contact()->settings.ccd);
  EXPECT_TRUE(contact()->settings.hold_energy);
  EXPECT_EQ(contact()->settings.objects, 360);
}

TEST(SceneFile, ARefusalNamesThePlaceAndTheCause) {
  EXPECT_EQ(refusal(R"(  "gravty": [0, 0])"),
            R"(test.json:2:3: "gravty": unknown key; did you mean "gravity"?)");
  EXPECT_THAT(refusal(R"("settings": {"cdd": "on"})"), HasSubstr(R"(did you mean "ccd")"));
  EXPECT_THAT(refusal(R"("bodies": [{"position": [99, 0]}])"), HasSubstr("outside the bounds"));
  EXPECT_THAT(refusal(R"("crowd": {"capacity": 20000})"), HasSubstr("outside the range 1 to"));
  EXPECT_THAT(shape_refusal(R"({"circle": 0})"), HasSubstr("outside the range"));
  EXPECT_THAT(shape_refusal(R"({"polygon": [[0, 0], [1, 1], [2, 2]]})"), HasSubstr("thinner"));
  EXPECT_THAT(shape_refusal(R"({"polygon": [[0, 0], [2, 0], [0, 2], [2, 2]]})"),
              HasSubstr("crosses itself"));
  EXPECT_THAT(shape_refusal(R"({"polygon": [[900, 0], [900.1, 0], [900, 0.1]]})"),
              HasSubstr("tiny for its distance"));
}

TEST(SceneFile, ANewerVersionIsRefusedInPlainWords) {
  const Json newer = Json::parse({"a", R"({"format": "looplab-scene", "version": 99, "new": 1})"});
  EXPECT_THAT(message_of(ErrorCode::bad_file, [&] { read_scene(newer); }),
              HasSubstr("newer Looplab"));
}

// If one of these reached an assert in Box2D, the test would abort.
TEST(SceneFile, EveryPolygonThatIsAcceptedHasMassInBox2D) {
  check_property(
      [] {
        const float scale = *rc::gen::element(0.001F, 0.01F, 1.0F, 50.0F);
        const Vec2 offset{scale * static_cast<float>(*rc::gen::element(0, 100, 900)), 0};
        const auto coordinate = rc::gen::resize(100, rc::gen::inRange(-12, 13));
        std::vector<Vec2> points(*rc::gen::element(3, 3, 4, 5));
        for (Vec2& point : points) {
          point = offset +
                  Vec2{static_cast<float>(*coordinate), static_cast<float>(*coordinate)} * scale;
        }
        const Polygon polygon = make_polygon(points);
        RC_PRE(!polygon_problem(polygon));
        World world({});
        const BodyId id = world.create({.shapes = {polygon}});
        world.solve(Seconds(0.02));
        RC_ASSERT(world.find(id)->mass > 0);
      },
      1000);
}

}  // namespace
}  // namespace looplab::test
