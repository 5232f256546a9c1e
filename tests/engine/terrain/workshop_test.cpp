#include <gmock/gmock.h>

#include <limits>

#include "engine/core/random.hpp"
#include "engine/physics/world.hpp"
#include "engine/terrain/workshop.hpp"
#include "tests/support/plain_foam.hpp"
#include "tests/support/property.hpp"

namespace looplab::test {
namespace {

/// More than one patch each way.
const Grid grid = Grid::covering({3, 1.5F}, 0.01F);

std::vector<FoamEdit> random_edits(Random& random, std::size_t count) {
  std::vector<FoamEdit> edits(count);
  for (FoamEdit& edit : edits) {
    edit = {.tool = static_cast<FoamTool>(random.below(5) % 3),
            .team = static_cast<Team>(random.below(2)),
            .from = {random.between(-1.8F, 1.8F), random.between(-1, 1)},
            .radius = std::pow(10.0F, random.between(-2.2F, -0.2F)),
            .kernel = static_cast<KernelShape>(random.below(3)),
            .kernel_radius = static_cast<int>(random.below(2) * random.below(33))};
    edit.to =
        edit.from + direction(random.between(0, 7)) * std::max(random.between(-0.5F, 1.5F), 0.0F);
  }
  return edits;
}

std::vector<Outline> outlines_of(const Terrain& terrain) {
  std::vector<Outline> all;
  all.reserve(terrain.outlines.size());
  for (const auto& outline : terrain.outlines) all.push_back(*outline);
  return all;
}

Outline edges_of(const Terrain& terrain) {
  Outline all;
  for (const auto& outline : terrain.outlines)
    all.insert(all.end(), outline->begin(), outline->end());
  return all;
}

std::shared_ptr<const Terrain> terrain_after(const std::vector<FoamEdit>& edits) {
  Pool pool;
  return Workshop(grid).run(edits, pool).terrain;
}

TEST(Workshop, TheFieldIsThePlainReferencesForAnyWorkersTilesAndBatches) {
  check_property(
      [](std::uint32_t seed) {
        Random random(seed);
        const std::vector<FoamEdit> edits = random_edits(random, 8);
        PlainFoam plain(grid);
        for (const FoamEdit& edit : edits) plain.apply(edit);
        plain.compute_normals();

        Workshop workshop(grid);
        std::shared_ptr<const Terrain> terrain;
        for (std::span rest(edits); !rest.empty();) {
          const int workers = 1 + static_cast<int>(random.below(5));
          Pool pool(workers);
          const std::size_t batch = 1 + random.below(rest.size());
          const int tile = 8 + static_cast<int>(random.below(random.below(2) == 0 ? 40 : 505));
          terrain = workshop.run(rest.first(batch), pool, {.tile_side = tile}).terrain;
          rest = rest.subspan(batch);
        }
        RC_ASSERT(plain.cells_unlike(*terrain) == 0);
        const auto at_once = terrain_after(edits);
        RC_ASSERT(terrain->hash == at_once->hash);
        RC_ASSERT(outlines_of(*terrain) == outlines_of(*at_once));
      },
      25);
}

TEST(Workshop, AnyStrokesGiveClosedOutlinesThatBox2DTakes) {
  check_property(
      [](std::uint32_t seed) {
        Random random(seed);
        std::vector<FoamEdit> edits = random_edits(random, 40);
        constexpr float endless = std::numeric_limits<float>::infinity();
        edits.push_back({.from = {endless, 0},
                         .to = {std::nanf(""), -1e30F},
                         .radius = -1,
                         .kernel_radius = 999});
        const Outline edges = edges_of(*terrain_after(edits));
        RC_ASSERT(!edges.empty());
        for (const GroundEdge& edge : edges) {
          RC_ASSERT(length(edge.to - edge.from) >= shortest_edge_m);
          RC_ASSERT(std::ranges::any_of(edges, [&](const GroundEdge& next) {
            return next.before == edge.from && next.from == edge.to && next.to == edge.after;
          }));
        }
        World world(Scene{});
        world.set_ground(0, edges, {});
        for (const Shape& shape : {Shape(Circle{0.1F}), Shape(make_box({0.3F, 0.2F}))}) {
          world.create({.pose = {edges[random.below(edges.size())].from}, .shapes = {shape}});
        }
        for (int step = 0; step < 20; ++step) world.solve(Seconds(1.0 / 60));
        world.read_back();
        for (const Body& body : world.bodies()) RC_ASSERT(std::isfinite(length(body.centre)));
      },
      20);
}

TEST(Workshop, ADiscsOutlineIsSimplifiedAndRunsCounterClockwise) {
  const Outline edges = edges_of(*terrain_after({{.radius = 0.6F, .kernel_radius = 0}}));
  EXPECT_THAT(edges.size(), testing::AllOf(testing::Gt(10), testing::Lt(30)));
  for (const GroundEdge& edge : edges) {
    EXPECT_NEAR(length(edge.from), 0.6 * std::sqrt(5.0 / 6), 0.005);  // where the falloff is half
    EXPECT_GT(cross(edge.from, edge.to), 0);
  }
}

TEST(Workshop, OnlyChangedTilesAreProcessedAndTheRestIsShared) {
  Pool pool;
  Workshop workshop(grid);
  const auto before =
      workshop.run(std::vector<FoamEdit>{{.from = {1, 0}, .to = {1, 0}, .radius = 0.3F}}, pool)
          .terrain;
  const JobResult after = workshop.run(
      std::vector<FoamEdit>{
          {.from = {-1, -0.3F}, .to = {-1, -0.3F}, .radius = 0.05F, .kernel_radius = 2}},
      pool, {.tile_side = 32});
  EXPECT_LE(after.terrain->tiles.size(), 4);
  EXPECT_LT(after.cells[0], 30 * 30);
  EXPECT_NE(after.terrain->patches[0], before->patches[0]);
  for (std::size_t i = 1; i < before->patches.size(); ++i) {
    EXPECT_EQ(after.terrain->patches[i], before->patches[i]);
    EXPECT_EQ(after.terrain->outlines[i], before->outlines[i]);
  }
}

TEST(Terrain, AnswersHeightAndTeamQueries) {
  const auto terrain =
      terrain_after({{.from = {-1, 0}, .to = {-1, 0}, .radius = 0.4F, .kernel_radius = 0},
                     {.team = Team::b, .from = {1, 0}, .to = {1, 0}, .radius = 0.4F}});
  EXPECT_EQ(terrain->team_at({-1, 0}), Team::a);
  EXPECT_EQ(terrain->team_at({1, 0}), Team::b);
  for (const Vec2 outside : {Vec2{0, 0}, Vec2{1e30F, 0}, Vec2{std::nanf(""), 0}}) {
    EXPECT_EQ(terrain->team_at(outside), std::nullopt);
    EXPECT_EQ(terrain->height_over(outside, 1), std::nullopt);
  }
  EXPECT_NEAR(*terrain->height_over({-1, -0.2F}, 10), 0.365, 0.011);
  EXPECT_NEAR(*terrain->height_over({-1, -0.2F}, 0.1F), -0.1, 0.021);
}

}  // namespace

}  // namespace looplab::test
