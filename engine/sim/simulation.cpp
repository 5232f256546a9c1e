#include "engine/sim/simulation.hpp"

#include <utility>

#include "engine/core/hash.hpp"
#include "engine/core/overloaded.hpp"
#include "engine/sim/behaviours.hpp"
#include "engine/sim/crowd.hpp"

namespace looplab {

Simulation::Simulation(std::shared_ptr<const Scene> scene, const Settings& settings, Probe& probe)
    : scene_(std::move(scene)),
      geometry_(std::make_shared<const Geometry>(geometry_of(*scene_))),
      settings_(settings),
      probe_(probe) {
  add_ticks();
  make_world();
}

Simulation::~Simulation() = default;

// One step, from top to bottom.
void Simulation::add_ticks() {
  using enum TickGroup;
  // Measured afresh each step, so the held amount follows as bodies come, go or are thrown.
  ticks_.add(pre_physics, [this](Seconds) {
    if (settings_.hold_energy) energy_before_step_ = free_kinetic_energy(arena_->world);
  });
  ticks_.add(pre_physics, [this](Seconds) {
    if (pointer_) pull_held_body(*arena_, last_grab_.anchor, *pointer_);
  });
  ticks_.add(start_physics, [this](Seconds dt) {
    const auto timed = probe_.time(Stage::physics);
    arena_->world.solve(dt);
  });
  ticks_.add(end_physics, [this](Seconds dt) {
    arena_->world.read_back();
    arena_->census.speed_limited = count_speed_limited(arena_->world, dt);
  });
  ticks_.add(end_physics, [this](Seconds) { mark_first_hits(*arena_); });
  ticks_.add(post_physics, [this](Seconds) {
    if (settings_.hold_energy) restore_kinetic_energy(arena_->world, energy_before_step_);
  });
  ticks_.add(post_update_work, [this](Seconds dt) { remove_escapees(*arena_, dt, escapes_); });
}

void Simulation::step(Seconds dt) {
  escapes_.clear();
  ticks_.run(dt);
  ++steps_;
  simulated_ += dt;
  step_length_ = dt;
  for (Escape& escape : escapes_) {
    escape.step = steps_;
    escape.epoch = epoch_;
  }
}

void Simulation::make_world() {
  ++epoch_;
  arena_ = std::make_unique<Arena>(*scene_, settings_.seed);
  arena_->world.set_continuous(settings_.ccd);
  arena_->set_bounds(bounds_for(*scene_, settings_));
  if (scene_->crowd) resize_crowd(*arena_, *scene_, settings_);
}

void Simulation::configure(const Settings& next) {
  const Settings old = std::exchange(settings_, next);
  if (next.seed != old.seed) {
    make_world();
    return;
  }
  arena_->world.set_continuous(next.ccd);
  if (next.speed_m_s != old.speed_m_s) {
    scale_crowd_speed(*arena_, static_cast<float>(next.speed_m_s / old.speed_m_s));
  }
  if (next.objects != old.objects && scene_->crowd) resize_crowd(*arena_, *scene_, next);
  if (next.wall_m != old.wall_m) arena_->set_bounds(bounds_for(*scene_, next));
}

void Simulation::apply(const Command& command) {
  std::visit(Overloaded{
                 [&](const Configure& c) { configure(c.settings); },
                 [&](const Reset&) { make_world(); },
                 [&](const Grab& grab) {
                   if (grab.epoch != epoch_) return;
                   arena_->world.grab(grab.body, grab.anchor);
                   last_grab_ = grab;
                   pointer_.reset();
                 },
                 [&](const Drag& drag) { pointer_ = drag.target; },
                 [&](const Release&) { arena_->world.release(); },
             },
             command);
}

void Simulation::write(Snapshot& snapshot) const {
  snapshot.epoch = epoch_;
  snapshot.step = steps_;
  snapshot.simulated = simulated_;
  snapshot.step_length = step_length_;
  snapshot.census = arena_->census;
  snapshot.bounds = arena_->bounds();
  snapshot.grip = arena_->world.held() ? std::optional(last_grab_) : std::nullopt;
  snapshot.geometry = geometry_;

  const std::span<const Body> bodies = arena_->world.bodies();
  snapshot.bodies.resize(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Body& body = bodies[i];
    const Arena::Role& role = arena_->role(body.id);
    snapshot.bodies[i] = {body.id, body.previous, body.pose, role.form, role.look};
  }
}

std::uint64_t Simulation::state_hash() const {
  Hash hash;
  for (const Body& body : arena_->world.bodies()) {
    hash.add(body.pose.position.x, body.pose.position.y);
    hash.add(body.velocity.x, body.velocity.y);
    hash.add(body.pose.angle, body.spin);
  }
  return hash.value();
}

double Simulation::kinetic_energy() const { return free_kinetic_energy(arena_->world); }

void Simulation::adopt() { arena_->world.adopt(); }

const Census& Simulation::census() const { return arena_->census; }

}  // namespace looplab
