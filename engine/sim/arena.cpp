#include "engine/sim/arena.hpp"

namespace looplab {
namespace {

/// One that is off the origin only by rounding is put on it, which makes smoothing cheaper.
Vec2 turning_point(std::span<const Shape> shapes) {
  constexpr float rounding_m = 1e-4F;
  const Vec2 centre = centre_of_mass(shapes);
  return length(centre) < rounding_m ? Vec2{} : centre;
}

}  // namespace

Arena::Arena(const Scene& scene, std::uint32_t seed, const WorldOptions& options,
             EngineChoice engine)
    : world(scene, options.rules, engine),
      random(seed),
      first_ball_form(first_emitter_form(scene)),
      places_(index_by_id(scene)) {
  for (const BodySpec& body : scene.bodies)
    authored_.push_back(add(body, role_of(body, authored_.size())));
  for (const JointSpec& joint : scene.joints) join(joint);
  census.objects = census.bodies;
  if (scene.foam) foam.emplace(*scene.foam, scene.bounds.size, world, options.give_up);
}

Arena::Role Arena::role_of(const BodySpec& spec, std::size_t place) {
  return {.form = static_cast<std::uint16_t>(place),
          .look = spec.type == BodyType::dynamic ? BodyLook::untouched : BodyLook::scenery};
}

void Arena::join(const JointSpec& joint) {
  world.create_joint(joint, authored_[places_.at(joint.body)],
                     joint.base != 0 ? authored_[places_.at(joint.base)] : BodyId{});
}

const Body* Arena::find_authored(int id) const {
  const auto place = places_.find(id);
  return place != places_.end() ? world.find(authored_[place->second]) : nullptr;
}

void Arena::drive(BodyId id, Pose by) {
  const auto found = std::ranges::find(drives_, id, &std::pair<BodyId, Pose>::first);
  Pose& sum = found != drives_.end() ? found->second : drives_.emplace_back(id, Pose{}).second;
  sum = {sum.position + by.position, sum.angle + by.angle};
}

void Arena::glide(BodyId id, Pose pose) {
  if (const Body* body = world.find(id)) moving_.push_back(*body);
  world.glide(id, pose);
}

void Arena::start_drives(Seconds dt) {
  const auto rate = static_cast<float>(1 / dt.count());
  const EngineAbout& engine = about(world.engine());
  const float farthest_m = std::min(engine.longest_move_m, engine.top_speed_m_s / rate);
  for (const auto& [id, by] : drives_) {
    const Body* body = world.find(id);
    if (body == nullptr) continue;
    const Pose to{body->pose.position + by.position, body->pose.angle + by.angle};
    if (length(by.position) < farthest_m && std::abs(by.angle) < engine.longest_turn) {
      moving_.push_back(*body);
      world.set_velocity(id, by.position * rate, by.angle * rate);
    } else if (world.rules() == Rules::current) {  // the engine would cut the move short
      glide(id, to);
    } else {
      world.teleport(id, {to.position, std::remainder(to.angle, 4 * longest_turn)});
    }
  }
}

void Arena::stop_drives() {
  for (const auto& driven : drives_) world.set_velocity(driven.first, {}, 0);
  drives_.clear();
  // The engine's step began where a glide ended. Backward, so that a body's first pose wins.
  for (std::size_t i = moving_.size(); i-- > 0;) {
    const Body& was = moving_[i];
    const Body* now = world.find(was.id);
    if (now != nullptr && now->teleports == was.teleports) world.set_previous(was.id, was.pose);
  }
}

void Arena::end_step(Seconds dt) {
  const auto rate = static_cast<float>(1 / dt.count());
  moved_.clear();
  for (const Body& was : moving_) {
    const Body* now = world.find(was.id);
    if (now == nullptr) continue;
    Body& body = moved_.emplace_back(*now);
    body.velocity = (body.pose.position - body.previous.position) * rate;
    body.spin = (body.pose.angle - body.previous.angle) * rate;
  }
  moving_.clear();
}

Vec2 Arena::velocity_at(BodyId id, Vec2 point) const {
  const auto moved = std::ranges::find(moved_, id, &Body::id);
  const Body* body = moved != moved_.end() ? &*moved : world.find(id);
  return body != nullptr ? body->velocity_at(point) : Vec2{};
}

BodyId Arena::add(const BodySpec& spec, Role role) {
  const BodyId id = world.create(spec);
  if (id.index >= roles_.size()) roles_.resize(id.index + 1);
  roles_[id.index] = role;
  if (spec.type == BodyType::dynamic) ++census.bodies;
  return id;
}

void Arena::withdraw(BodyId id) {
  if (role(id).look == BodyLook::touched) --census.collided;
  if (role(id).look != BodyLook::scenery) --census.bodies;
  world.destroy(id);
}

void Arena::lose(BodyId id) {
  ++census.escaped;
  --census.bodies;
  world.destroy(id);
}

void Arena::set_bounds(const Bounds& bounds) {
  bounds_ = bounds;
  world.set_walls(bounds);
  constexpr float clearance_m = 0.25F;
  for (const Body& body : world.bodies()) {
    if (!body.dynamic() || bounds.clamp(body.centre, 0) == body.centre) continue;
    const Vec2 shift = bounds.clamp(body.centre, clearance_m) - body.centre;
    world.teleport(body.id, {body.pose.position + shift, body.pose.angle});
  }
}

Geometry geometry_of(const Scene& scene) {
  Geometry geometry;
  for (const BodySpec& body : scene.bodies) geometry.forms.push_back(body.shapes);
  if (scene.crowd) {
    for (const Shape& shape : scene.crowd->shapes) geometry.forms.push_back({shape});
  }
  const auto add_ball = [&](const TickerSpec& ticker) {
    if (const auto* emitter = std::get_if<EmitterSpec>(&ticker.behaviour))
      geometry.forms.push_back({Circle{emitter->radius}});
  };
  for (const ActorSpec& actor : scene.actors) {
    each_ticker(actor, add_ball);
    geometry.names.push_back({static_cast<std::uint16_t>(actor.body), actor.own.name});
  }
  for (std::size_t form = 0; form < geometry.forms.size(); ++form) {
    const bool has_mass =
        form >= scene.bodies.size() || scene.bodies[form].type == BodyType::dynamic;
    geometry.centres.push_back(has_mass ? turning_point(geometry.forms[form]) : Vec2{});
  }
  return geometry;
}

std::size_t first_emitter_form(const Scene& scene) {
  return scene.bodies.size() + (scene.crowd ? scene.crowd->shapes.size() : 0);
}

}  // namespace looplab
