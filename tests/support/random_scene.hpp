// Scenes with everything in them, for property tests. Values reach the ends of their ranges.
#pragma once

#include <cmath>
#include <numbers>

#include "engine/core/error.hpp"
#include "engine/core/random.hpp"
#include "engine/scene/convex_parts.hpp"
#include "engine/scene/scene_edits.hpp"
#include "engine/settings/setting.hpp"

namespace looplab::test {

class SceneDice {
 public:
  explicit SceneDice(std::uint64_t seed) : random(seed) {}

  bool coin() { return random.below(2) == 0; }
  /// Mostly near `usual`; otherwise anywhere, or at an end.
  float size(float low, float usual, float high) {
    const std::size_t kind = random.below(8);
    if (kind < 2) return kind == 0 ? low : high;
    return kind == 2 ? std::clamp(low * std::pow(high / low, random.between(0, 1)), low, high)
                     : usual * random.between(0.5F, 1);
  }
  Vec2 point(float limit) { return {random.between(-limit, limit), random.between(-limit, limit)}; }

  /// It never crosses itself.
  std::vector<Vec2> star(std::size_t corners, float radius) {
    std::vector<Vec2> outline(corners);
    for (std::size_t i = 0; i < corners; ++i) {
      const float turn =
          (static_cast<float>(i) + random.between(0, 0.4F)) / static_cast<float>(corners);
      outline[i] =
          direction(2 * std::numbers::pi_v<float> * turn) * (radius * random.between(0.3F, 1));
    }
    return outline;
  }

  BodySpec body() {
    BodySpec made{.type = static_cast<BodyType>(random.below(5) % 3),
                  .pose = {point(7), random.between(-4, 4)},
                  .bullet = coin()};
    made.velocity = point(size(0.01F, 5, 1000));
    made.spin = size(0.01F, 2, 1000);
    made.material = {size(0.001F, 1, 1e5F), size(0.01F, 1, 100), random.between(0, 1),
                     size(0.01F, 1, 1000)};
    if (coin()) made.colour = random.below(1 << 24);
    made.shapes = {coin() ? Shape(Circle{size(0.01F, 1, 2000)})
                          : Shape(make_box({size(0.01F, 1, 2000), size(0.01F, 1, 2000)}))};
    if (random.below(4) != 0) return made;
    for (const Polygon& part : convex_parts(star(3 + random.below(12), 2)))
      made.shapes.emplace_back(part);
    made.shapes.emplace_back(Circle{size(0.03F, 1, 20), point(2)});
    return made;
  }

  Binding binding() {
    Binding made{.released = static_cast<WhenReleased>(random.below(3))};
    if (coin()) made.forward.set(random.below(4)).set(8 + random.below(input_names.size() - 8));
    if (coin()) made.back.set(4 + random.below(4));
    return made;
  }

  void make_a_game_of(Scene& scene) {
    for (BodySpec& body : scene.bodies) {
      if (coin()) body.layers = random.below(256);
      if (random.below(4) == 0)
        body.sensor = {coin() ? "点 %s" : "", static_cast<int>(random.below(9)) - 4, coin(),
                       coin()};
      for (std::size_t n = random.below(3); n > 0; --n) {
        body.thrusters.push_back({static_cast<ThrusterKind>(random.below(3)),
                                  point(size(0.01F, 1, 4000)), random.between(-4, 4), coin(),
                                  size(0.01F, 20, 1e7F), size(0.01F, 5, 1000), binding()});
      }
    }
    for (JointSpec& joint : scene.joints) {
      if (joint.motor) joint.binding = binding();
    }
    if (coin()) scene.camera = {scene.bodies[0].id, size(1, 12, 2000)};
    scene.settings.taps = 8;
  }

  /// The scene must have a body.
  JointSpec joint(const Scene& scene) {
    const BodySpec& body = scene.bodies[random.below(scene.bodies.size())];
    const BodySpec& base = scene.bodies[random.below(scene.bodies.size())];
    const bool to_world = &body == &base;
    JointSpec made =
        joint_between(static_cast<JointKind>(random.below(5)), body.pose,
                      point(size(0.01F, 7, 2000)), to_world ? Pose{} : base.pose, point(7));
    made.body = body.id;
    made.base = to_world ? 0 : base.id;
    made.collide = coin();
    if (made.can_be_driven() && coin()) made.motor = {size(0.01F, 3, 1000), size(0.01F, 100, 1e7F)};
    if (made.can_be_driven() && coin())
      made.limits = {-size(0.01F, 1, 2000), coin() ? 0 : size(0.01F, 1, 2000)};
    if (made.kind == JointKind::slider) made.direction = random.between(-4, 4);
    if (made.kind == JointKind::spring) {
      made.stiffness = size(0.001F, 50, 1e7F);
      made.damping = size(0.001F, 1, 1e7F);
      made.plain_force = coin();
    }
    return made;
  }

  Scene scene() {
    Scene made{.name = coin() ? "振り子 \"%s\"" : "A\\B",
               .description = coin() ? "two\nlines" : "",
               .gravity = point(size(0.01F, 10, 1000))};
    made.velocity_iterations = 1 + static_cast<int>(random.below(100));
    made.position_iterations = 1 + static_cast<int>(random.below(100));
    made.sleep = coin();
    made.bounds.size = {size(16, 40, 2000), size(16, 40, 2000)};
    for (std::size_t n = 1 + random.below(8); n > 0; --n) add_body(made, body());
    for (std::size_t n = random.below(8); n > 0; --n) add_joint(made, joint(made));
    if (coin()) add_emitter(made, point(7), point(20));
    if (coin())
      made.foam = {1,
                   3,
                   {{.tool = static_cast<FoamTool>(random.below(3)),
                     .from = point(9),
                     .to = point(9),
                     .radius = 3,
                     .kernel_radius = 2}}};
    if (made.foam) made.bounds.size = {30, 20};
    for (const char* name : {"mode", "step", "handoff", "ccd", "terrain", "show-trails"}) {
      const Setting& setting = setting_named(name);
      setting.set(made.settings, static_cast<double>(random.below(setting.choices.size())));
    }
    made.settings.hz = random.between(1, 500);
    if (coin()) make_a_game_of(made);
    return made;
  }

  Random random;
};

}  // namespace looplab::test
