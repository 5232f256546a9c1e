// What the actors of a scene file can do.
#include "engine/sim/actor.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/overloaded.hpp"

namespace looplab {
namespace {

struct Idle {
  void tick(Seconds /*dt*/) {}
};

struct Patrol {
  void tick(Arena& arena, Seconds dt) {
    const float leg = length(path);
    if (leg == 0) return;
    const auto out_and_back = [leg](float along) { return leg - std::abs(along - leg); };
    const float before = out_and_back(travelled);
    travelled = std::fmod(travelled + speed * static_cast<float>(dt.count()), 2 * leg);
    arena.drive(body, {path * ((out_and_back(travelled) - before) / leg)});
  }

  BodyId body;
  Vec2 path;
  float speed;
  float travelled = 0;
};

struct Motor {
  void tick(Arena& arena, Seconds dt) const {
    arena.drive(body, {{}, spin * static_cast<float>(dt.count())});
  }

  BodyId body;
  float spin;
};

/// Before physics it sees where the leader was a step ago; after physics, where it is.
struct Follower {
  void tick(Arena& arena, Seconds /*dt*/) {
    const Body* self = arena.world.find(body);
    const Body* ahead = arena.world.find(leader);
    if (self == nullptr || ahead == nullptr) return;
    // The limit only matters to two followers that chase each other away.
    const Pose pose{arena.bounds().clamp(ahead->pose.position + offset, -100), self->pose.angle};
    // Where the leader leaves no streak, nor does the follower.
    if (std::exchange(leader_teleports, ahead->teleports) != ahead->teleports) {
      arena.world.teleport(body, pose);
    } else {
      arena.glide(body, pose);
    }
  }

  BodyId body;
  BodyId leader;
  Vec2 offset;
  std::uint16_t leader_teleports = 0;
};

struct Emitter {
  void tick(Arena& arena, Seconds /*dt*/) {
    const Body* source = arena.world.find(body);
    if (source == nullptr) return;
    const Vec2 place = arena.bounds().clamp(source->pose.position + spec.offset, spec.radius);
    if (std::ssize(made) == spec.most) {
      if (arena.world.find(made.front()) != nullptr) arena.withdraw(made.front());
      made.erase(made.begin());
    }
    ball.pose = {place};
    made.push_back(
        arena.add(ball, {.form = static_cast<std::uint16_t>(arena.first_ball_form + number)}));
  }

  BodyId body;
  EmitterSpec spec;
  std::size_t number;  ///< among the scene's emitters
  BodySpec ball{.velocity = spec.velocity,
                .material = {.restitution = 0.6F},
                .shapes = {Circle{spec.radius}}};
  std::vector<BodyId> made;
};

struct Switch {
  void tick(Seconds /*dt*/) const {
    actor->own->tick.set_enabled(!actor->own->tick.state().enabled);
  }

  Actor* actor;
};

}  // namespace

bool same_actors(const Scene& before, const Scene& after) {
  const auto same_body = [&](std::size_t a, std::size_t b) {
    const BodySpec& was = before.bodies[a];
    const BodySpec& now = after.bodies[b];
    // Only a kinematic body's behaviours remember its start. A dynamic one may have been made anew.
    return was.id == now.id && was.type == now.type &&
           (was.type == BodyType::fixed ||
            (was.type == BodyType::kinematic ? was.pose == now.pose : was == now));
  };
  const auto same_ticker = [&](TickerSpec a, const TickerSpec& b) {
    const auto* was = std::get_if<FollowSpec>(&a.behaviour);
    const auto* now = std::get_if<FollowSpec>(&b.behaviour);
    if (was == nullptr || now == nullptr) return a == b;
    if (!same_body(was->leader, now->leader)) return false;
    a.behaviour = *now;  // the leader may have a new place in the list
    return a == b;
  };
  return std::ranges::equal(before.actors, after.actors,
                            [&](const ActorSpec& a, const ActorSpec& b) {
                              return same_body(a.body, b.body) && same_ticker(a.own, b.own) &&
                                     std::ranges::equal(a.components, b.components, same_ticker);
                            });
}

void add_actors(std::deque<Actor>& actors, const Scene& scene, const Arena& arena, Ticks& ticks) {
  std::size_t emitters = 0;
  for (const ActorSpec& spec : scene.actors) {
    Actor& actor = actors.emplace_back();
    const BodyId body = arena.authored(spec.body);
    const Vec2 start = scene.bodies[spec.body].pose.position;
    const auto make = [&](const TickerSpec& ticker) {
      const auto with = [&](auto behaviour) {
        return Component(ticks, std::move(behaviour),
                         {ticker.name, ticker.state, ticker.can_ever_tick});
      };
      return std::visit(
          Overloaded{
              [&](std::monostate) { return with(Idle{}); },
              [&](const PatrolSpec& patrol) {
                return with(Patrol{body, patrol.to - start, patrol.speed});
              },
              [&](const MotorSpec& motor) { return with(Motor{body, motor.spin}); },
              [&](const FollowSpec& follow) {
                return with(Follower{body, arena.authored(follow.leader),
                                     start - scene.bodies[follow.leader].pose.position});
              },
              [&](const EmitterSpec& emitter) { return with(Emitter{body, emitter, emitters++}); },
              [&](const SwitchSpec&) { return with(Switch{&actor}); },
          },
          ticker.behaviour);
    };
    actor.own = make(spec.own);
    for (const TickerSpec& component : spec.components) actor.components.push_back(make(component));
  }
}

}  // namespace looplab
