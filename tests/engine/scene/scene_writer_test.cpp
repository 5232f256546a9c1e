#include <gmock/gmock.h>

#include "engine/core/assets.hpp"
#include "engine/core/user_files.hpp"
#include "engine/scene/scene_file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/property.hpp"
#include "tests/support/random_scene.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using testing::HasSubstr;

bool survives_saving(Scene scene) {
  const Scene loaded = *checked(scene);
  scene.source = scene_text(scene);
  return loaded == scene && scene_text(loaded) == scene.source;
}

TEST(SceneWriter, AnySceneSavedAndLoadedIsTheSameAndSavesToTheSameBytes) {
  check_property([](std::uint32_t seed) { RC_ASSERT(survives_saving(SceneDice(seed).scene())); },
                 300);
  for (const std::string_view name : built_in_names("scene"))
    EXPECT_TRUE(survives_saving(*load_scene(std::string(name)))) << name;
}

double area_of(const std::vector<Vec2>& points) {
  double twice = 0;
  for (std::size_t i = 0; i < points.size(); ++i)
    twice += cross(points[i], points[(i + 1) % points.size()]);
  return std::abs(twice) / 2;
}

TEST(ConvexParts, CoverAnySimpleOutlineWithShapesThatBox2DTakes) {
  check_property([](std::uint32_t seed) {
    SceneDice dice(seed);
    std::vector<Vec2> outline = dice.star(3 + dice.random.below(62), 5);
    if (dice.coin()) std::ranges::reverse(outline);
    double area = 0;
    for (const Polygon& part : convex_parts(outline)) {
      RC_ASSERT(!polygon_problem(part));
      area += area_of(part.points);
    }
    RC_ASSERT(std::abs(area / area_of(outline) - 1) < 0.005);
  });
}

TEST(ConvexParts, AnLIsTwoPartsAndABowTieIsRefused) {
  EXPECT_EQ(convex_parts({{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}).size(), 2);
  EXPECT_THAT(
      message_of(ErrorCode::bad_value, [] { convex_parts({{0, 0}, {2, 2}, {2, 0}, {0, 2}}); }),
      HasSubstr("crosses itself"));
}

TEST(JointFile, MistakesAreNamedWithTheirPlace) {
  const auto refusal = [](const std::string& joint) {
    return message_of(ErrorCode::bad_file, [&] {
      scene_with("\"bodies\": [{}, {\"id\": 7}],\n\"joints\": [" + joint + "]");
    });
  };
  EXPECT_EQ(refusal(R"({"type": "hinge", "body": 2})"),
            R"(test.json:3:30: "body": no body has this id)");
  EXPECT_THAT(refusal(R"({"type": "weld", "body": 7, "base": 7})"), HasSubstr("joined to itself"));
  EXPECT_THAT(refusal(R"({"type": "slider", "body": 1, "limits": [2, 1]})"),
              HasSubstr("lower limit is above"));
  EXPECT_THAT(refusal(R"({"type": "spring", "body": 1, "stifness": 2})"),
              HasSubstr(R"(did you mean "stiffness")"));
  EXPECT_THAT(refusal(R"({"type": "rope", "body": 1}, {"id": 1, "type": "rope", "body": 1})"),
              HasSubstr("already taken"));
}

}  // namespace

}  // namespace looplab::test
