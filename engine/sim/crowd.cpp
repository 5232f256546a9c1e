#include "engine/sim/crowd.hpp"

#include <limits>
#include <numbers>

#include "engine/physics/occupancy.hpp"

namespace looplab {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

float crowd_reach(const CrowdSpec& crowd) {
  float widest = 0;
  for (const Shape& shape : crowd.shapes) widest = std::max(widest, reach(shape));
  return widest;
}

/// At least `count` evenly spread points that keep `margin` from the walls, in random order.
std::vector<Vec2> shuffled_grid(const Bounds& bounds, float margin, int count, Random& random) {
  const Vec2 half = bounds.clamp(bounds.size, margin);
  const float wide = std::sqrt(static_cast<float>(count) * bounds.size.x / bounds.size.y);
  const int columns = std::clamp(static_cast<int>(std::ceil(wide)), 1, count);
  const int rows = (count + columns - 1) / columns;
  // A sparse grid keeps half a cell from the walls; a dense one needs all the room there is.
  const auto spread = [](int i, int n, float size, float limit) {
    const float end = std::min(size / 2 * (1 - 1 / static_cast<float>(n)), limit);
    return n == 1 ? 0 : end * (2 * static_cast<float>(i) / static_cast<float>(n - 1) - 1);
  };
  std::vector<Vec2> points;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      points.push_back({spread(column, columns, bounds.size.x, half.x),
                        spread(row, rows, bounds.size.y, half.y)});
    }
  }
  random.shuffle(points);
  return points;
}

std::optional<Pose> take_free_point(const World& world, const Shape& shape,
                                    std::vector<Vec2>& grid) {
  while (!grid.empty()) {
    const Pose pose{grid.back()};
    grid.pop_back();
    if (world.count_overlaps(shape, pose) == 0) return pose;
  }
  return std::nullopt;
}

/// The least crowded of some random places, so far from the walls that the solver, in parting an
/// overlap, cannot push a body through one.
Pose least_crowded(Arena& arena, const Occupancy& occupancy, std::size_t form, float body_reach) {
  constexpr int tries = 200;
  const Vec2 half = arena.bounds().clamp(arena.bounds().size, 5 * body_reach);
  Pose best;
  int fewest = std::numeric_limits<int>::max();
  for (int i = 0; i < tries && fewest > 0; ++i) {
    Random& random = arena.random;
    const Pose pose{{random.between(-half.x, half.x), random.between(-half.y, half.y)},
                    random.between(0, full_turn)};
    if (const int overlaps = occupancy.count_overlaps(form, pose, fewest); overlaps < fewest) {
      fewest = overlaps;
      best = pose;
    }
  }
  return best;
}

bool stops_the_crowd(const Scene& scene, std::size_t form) {
  return form >= scene.bodies.size() ||
         (!scene.bodies[form].sensor && scene.bodies[form].layers[0]);
}

/// Removes the members that `next` has no room for, and then any beyond `count`.
int thin_out(Arena& arena, const Bounds& next, float margin, int count) {
  const bool shrinking = next.size.x < arena.bounds().size.x;
  std::vector<BodyId> leaving;
  int staying = 0;
  for (const Body& body : arena.world.bodies()) {
    if (!arena.role(body.id).in_crowd) continue;
    const bool fits = !shrinking || next.clamp(body.centre, margin) == body.centre;
    if (fits && staying < count) {
      ++staying;
    } else {
      leaving.push_back(body.id);
    }
  }
  for (const BodyId id : leaving) arena.withdraw(id);
  return staying;
}

}  // namespace

Bounds bounds_for(const Scene& scene, const Settings& settings) {
  Bounds bounds = scene.bounds;
  bounds.wall = static_cast<float>(settings.wall_m);
  if (scene.crowd && !scene.foam && settings.objects > scene.crowd->capacity) {
    const double area_factor = static_cast<double>(settings.objects) / scene.crowd->capacity;
    bounds.size = bounds.size * static_cast<float>(std::sqrt(area_factor));
  }
  return bounds;
}

void resize_crowd(Arena& arena, const Scene& scene, const Settings& settings) {
  const CrowdSpec& crowd = *scene.crowd;
  const float margin = crowd_reach(crowd);
  const Bounds bounds = bounds_for(scene, settings);
  // Foam has a fixed grid, so its box cannot grow.
  const int count = scene.foam ? std::min(settings.objects, crowd.capacity) : settings.objects;
  const int present = thin_out(arena, bounds, margin, count);
  if (bounds.size != arena.bounds().size) arena.set_bounds(bounds);

  std::vector<Vec2> grid = shuffled_grid(bounds, margin, count, arena.random);
  BodySpec spec{.material = crowd.material};
  std::optional<Occupancy> occupancy;  // once the grid has run out
  for (int i = present; i < count; ++i) {
    const std::size_t kind = i % crowd.shapes.size();
    spec.shapes.assign(1, crowd.shapes[kind]);
    const std::size_t form = scene.bodies.size() + kind;
    const std::optional<Pose> free = take_free_point(arena.world, spec.shapes[0], grid);
    if (!free && !occupancy) {
      occupancy.emplace(geometry_of(scene).forms, scene.bodies.size(), bounds.size);
      for (const Body& body : arena.world.bodies()) {
        if (const std::size_t other = arena.role(body.id).form; stops_the_crowd(scene, other))
          occupancy->add(other, body.pose);
      }
    }
    spec.pose = free ? *free : least_crowded(arena, *occupancy, form, margin);
    if (occupancy) occupancy->add(form, spec.pose);
    spec.velocity =
        direction(arena.random.between(0, full_turn)) * static_cast<float>(settings.speed_m_s);
    arena.add(spec, {.form = static_cast<std::uint16_t>(form), .in_crowd = true});
  }
  const auto authored = std::ranges::count(scene.bodies, BodyType::dynamic, &BodySpec::type);
  arena.census.objects = static_cast<int>(authored) + count;
}

void scale_crowd_speed(Arena& arena, float factor) {
  for (const Body& body : arena.world.bodies()) {
    if (arena.role(body.id).in_crowd) arena.world.scale_velocity(body.id, factor);
  }
}

}  // namespace looplab
