#include "engine/sim/simulation.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/core/hash.hpp"
#include "engine/core/overloaded.hpp"
#include "engine/core/wording.hpp"
#include "engine/scene/bindings.hpp"
#include "engine/sim/actuators.hpp"
#include "engine/sim/behaviours.hpp"
#include "engine/sim/crowd.hpp"
#include "engine/sim/empty_ticks.hpp"
#include "engine/sim/error_gauge.hpp"
#include "engine/sim/sensors.hpp"

namespace looplab {

/// All that a reset makes anew: the world, and the ticks that act on it.
struct Simulation::Level {
  Level(const Scene& scene, const Settings& settings, const WorldOptions& options,
        const Controls& controls, Ticks& ticks)
      : arena(scene, settings.seed, options, engine_chosen_by(settings)),
        energy{.rules = options.rules},
        actuators(controls),
        empty_ticks(ticks) {
    add_actors(actors, scene, arena, ticks);

    using enum TickGroup;
    rules.push_back(ticks.add(note_energy, {"(Note the energy)", {pre_physics}}));
    follow_foam(ticks);
    rules.push_back(ticks.add(pull, {"(Pull the held body)", {start_physics}}));
    rules.push_back(ticks.add(mark_hits, {"(Mark first hits)", {end_physics}}));
    rules.push_back(ticks.add(restore_energy, {"(Restore the energy)", {post_physics}}));
    rules.push_back(ticks.add(escapees, {"(Detect escapes)", {post_update_work}}));
  }

  void follow_foam(Ticks& ticks) {
    lifting =
        arena.foam ? ticks.add(lift, {"(Lift out of foam)", {TickGroup::pre_physics}}) : Tick();
  }

  /// A scene that is no game has neither of these ticks.
  void follow_game(const std::shared_ptr<const Geometry>& geometry, Ticks& ticks) {
    const bool had_no_actuators = actuators.empty();
    const bool had_no_sensors = sensors.empty();
    actuators.use(*geometry->scene);
    sensors.use(geometry);
    // One that stays is left alone, as the user may have changed its state.
    if (actuators.empty() != had_no_actuators)
      actuating = actuators.empty()
                      ? Tick()
                      : ticks.add(actuators, {"(Work the controls)", {TickGroup::start_physics}});
    if (sensors.empty() != had_no_sensors)
      sensing = sensors.empty()
                    ? Tick()
                    : ticks.add(sensors, {"(Check the sensors)", {TickGroup::post_update_work}});
  }

  Arena arena;
  Seconds age{};
  HeldEnergy energy;
  NoteEnergy note_energy{energy};
  RestoreEnergy restore_energy{energy};
  LiftOutOfFoam lift;
  PullHeldBody pull;
  MarkFirstHits mark_hits;
  RemoveEscapees escapees;
  Actuators actuators;
  Sensors sensors;
  std::vector<Tick> rules;
  Tick lifting;
  Tick actuating;
  Tick sensing;
  std::deque<Actor> actors;
  EmptyTicks empty_ticks;
  ErrorGauge errors;
};

Simulation::Simulation(std::shared_ptr<const Scene> scene, const Settings& settings, Probe& probe,
                       WorldOptions options)
    : settings_(settings), options_(std::move(options)), probe_(probe), ticks_(probe) {
  load(std::move(scene));
}

Simulation::~Simulation() = default;

std::optional<std::string> Simulation::refusal() {
  const Arena& arena = level_->arena;
  if (arena.foam && arena.foam->given_up()) return "The foam was not drawn. Reset to draw it.";
  if (!too_many_pairs_) too_many_pairs_ = arena.world.has_too_many_pairs();
  if (!*too_many_pairs_) return std::nullopt;
  return fmt::format(
      "More than {} pairs of shapes overlap, which is too many to simulate. Move the bodies apart.",
      with_thousands(most_pairs));
}

void Simulation::step(Seconds dt) {
  const Time begin = probe_.now();
  step_length_ = dt;
  level_->escapees.escapes.clear();
  level_->energy.on = settings_.hold_energy;
  if (std::exchange(disturbed_, false))
    level_->errors.start_stretch(++stretches_, motion().total_j(), *scene_, settings_);
  controls_.begin_step();
  ticks_.run(level_->arena, dt, [this] { step_physics(); }, executor());
  level_->arena.end_step(dt);
  report_ticks(probe_.now() - begin);

  ++steps_;
  simulated_ += dt;
  level_->age += dt;
  for (Escape& escape : level_->escapees.escapes) {
    escape.step = steps_;
    escape.epoch = epoch_;
    escape.step_length = dt;
  }
}

void Simulation::step_physics() {
  const Time begin = probe_.now();
  Arena& arena = level_->arena;
  arena.start_drives(step_length_);
  {
    const auto timed = probe_.time(Stage::physics);
    arena.world.solve(step_length_);
  }
  arena.world.read_back();
  const bool ordinary = all_move_within_limits(arena.world, step_length_);
  breakdown_ = ordinary ? std::nullopt : remove_non_finite(arena, *scene_);
  arena.stop_drives();
  arena.census.speed_limited = ordinary ? 0 : count_speed_limited(arena.world, step_length_);
  arena.census.spin_limited = ordinary ? 0 : count_spin_limited(arena.world, step_length_);
  arena.census.unbounced = arena.world.unbounced_impacts();
  if (arena.world.pairs_in_last_step() > most_pairs) too_many_pairs_ = true;
  physics_time_ = probe_.now() - begin;
}

Executor& Simulation::executor() {
  if (!settings_.overlap) return inline_;
  if (!worker_) worker_ = std::make_unique<WorkerExecutor>();
  return *worker_;
}

void Simulation::report_ticks(Duration whole_step) {
  tick_time_ = whole_step - physics_time_;
  empty_ticks_run_ = level_->empty_ticks.take_runs();
  for (std::size_t i = 0; i < phase_totals_.size(); ++i) {
    const PhaseTiming& phase = ticks_.phases()[i];
    if (phase.runs == 0) continue;
    phase_totals_[i].runs += phase.runs;
    phase_totals_[i].time += phase.end - phase.begin;
    probe_.report({phase.begin, phase.end, Stage::ticks,
                   phase.on_worker ? Lane::worker : probe_.lane(), static_cast<std::uint8_t>(i)});
  }
}

void Simulation::load(std::shared_ptr<const Scene> scene) {
  use(std::move(scene));
  make_world();
}

void Simulation::use(std::shared_ptr<const Scene> scene) {
  scene_ = std::move(scene);
  too_many_pairs_.reset();
  const BoundInputs bound = bound_inputs(*scene_);
  controls_.set_triggers(bound.triggers);
  Geometry geometry = geometry_of(*scene_);
  geometry.scene = scene_;
  geometry.bound = bound.all;
  geometry_ = std::make_shared<const Geometry>(std::move(geometry));
}

void Simulation::edit(const EditScene& change) {
  const std::shared_ptr<const Scene> before = scene_;
  const Scene& after = *change.scene;
  use(change.scene);
  if (before->crowd != after.crowd) {
    make_world();
    return;
  }
  Arena& arena = level_->arena;
  arena.edit(*before, after);
  level_->follow_game(geometry_, ticks_);
  if (!same_actors(*before, after)) restart_actors();
  if (const Bounds bounds = bounds_for(after, settings_); bounds != arena.bounds()) {
    if (after.crowd) resize_crowd(arena, after, settings_);
    arena.set_bounds(bounds);
  }

  const bool same_field = before->foam.has_value() == after.foam.has_value() &&
                          (!after.foam || before->bounds.size == after.bounds.size);
  if (same_field && (before->foam == after.foam || change.foam_is_drawn)) return;
  if (arena.foam) arena.foam->withdraw(arena.world);
  if (after.foam) {
    arena.foam.emplace(*after.foam, after.bounds.size, arena.world, options_.give_up);
  } else {
    arena.foam.reset();
  }
  level_->follow_foam(ticks_);
  ++foams_redrawn_;
}

void Simulation::restart_actors() {
  Arena& arena = level_->arena;
  level_->actors.clear();
  std::vector<BodyId> balls;
  for (const Body& body : arena.world.bodies()) {
    if (arena.role(body.id).form >= arena.first_ball_form) balls.push_back(body.id);
  }
  for (const BodyId ball : balls) arena.withdraw(ball);
  for (const ActorSpec& actor : scene_->actors) {
    const BodySpec& body = scene_->bodies[actor.body];
    if (body.type == BodyType::kinematic)
      arena.world.teleport(arena.authored(actor.body), body.pose);
  }
  add_actors(level_->actors, *scene_, arena, ticks_);
}

void Simulation::make_world() {
  ++epoch_;
  disturbed_ = true;
  too_many_pairs_.reset();
  level_.reset();
  level_ = std::make_unique<Level>(*scene_, settings_, options_, controls_, ticks_);
  level_->follow_game(geometry_, ticks_);
  controls_.set_way(settings_.input);
  controls_.settle();
  level_->empty_ticks.configure(settings_);
  Arena& arena = level_->arena;
  arena.world.set_continuous(settings_.ccd);
  arena.set_bounds(bounds_for(*scene_, settings_));
  if (scene_->crowd) resize_crowd(arena, *scene_, settings_);
}

void Simulation::configure(const Settings& next) {
  const Settings old = std::exchange(settings_, next);
  if (next.seed != old.seed) {
    make_world();
    return;
  }
  level_->empty_ticks.configure(next);
  controls_.set_way(next.input);
  Arena& arena = level_->arena;
  if (engine_chosen_by(next) != engine_chosen_by(old)) {
    arena.world.use_engine(engine_chosen_by(next));
    too_many_pairs_.reset();
  }
  arena.world.set_continuous(next.ccd);
  if (next.speed_m_s != old.speed_m_s)
    scale_crowd_speed(arena, static_cast<float>(next.speed_m_s / old.speed_m_s));
  if (next.objects != old.objects && scene_->crowd) {
    resize_crowd(arena, *scene_, next);
    too_many_pairs_.reset();
  }
  if (next.wall_m != old.wall_m) arena.set_bounds(bounds_for(*scene_, next));
}

void Simulation::apply(const Command& command) {
  disturbed_ = disturbed_ || disturbs_energy(command, settings_);
  std::visit(
      Overloaded{
          [&](const Configure& change) { configure(change.settings); },
          [&](const Reset&) { make_world(); },
          [&](const LoadScene& next) {
            settings_ = next.settings;
            load(next.scene);
          },
          [&](const EditScene& change) { edit(change); },
          [&](const Grab& grab) {
            if (grab.epoch != epoch_) return;
            level_->arena.world.grab(grab.body, grab.anchor);
            level_->pull = {grab};
          },
          [&](const Drag& drag) { level_->pull.pointer = drag.target; },
          [&](const Release&) { level_->arena.world.release(); },
          [&](const ReadInput& reading) { controls_.read(reading); },
          [&](const SetTicks& change) { ticks_.set_state_of_all(change.name, change.state); },
          [&](const EditFoam& request) {
            if (foam() != nullptr) foam()->request(request.edits);
          },
          [&](const AdoptFoam& result) {
            if (foam() != nullptr) foam()->adopt(result.edits, level_->arena.world);
          },
      },
      command);
}

void Simulation::write(Snapshot& snapshot) const {
  const Arena& arena = level_->arena;
  snapshot.epoch = epoch_;
  snapshot.engine = settings_.engine;
  snapshot.step = steps_;
  snapshot.simulated = simulated_;
  snapshot.step_length = step_length_;
  snapshot.census = arena.census;
  snapshot.bounds = arena.bounds();
  snapshot.grip = arena.world.held() ? std::optional(level_->pull.grab) : std::nullopt;
  snapshot.geometry = geometry_;
  snapshot.ticks.assign(ticks_.kinds().begin(), ticks_.kinds().end());
  snapshot.phases = phase_totals_;
  snapshot.held = controls_.held();
  level_->sensors.write(snapshot.sensors);
  snapshot.terrain = arena.foam ? arena.foam->terrain() : nullptr;

  const std::span<const Body> bodies = arena.world.bodies();
  snapshot.bodies.resize(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Body& body = bodies[i];
    const Arena::Role& role = arena.role(body.id);
    // Field by field: building a whole BodyView and then copying it is several times slower.
    BodyView& view = snapshot.bodies[i];
    view.id = body.id;
    view.previous = body.previous;
    view.pose = body.pose;
    view.form = role.form;
    view.look = role.look;
    view.velocity = body.velocity;
    view.spin = body.spin;
    view.asleep = body.asleep;
    view.teleports = body.teleports;
  }
  snapshot.contacts.clear();
  if (settings_.show_contacts) arena.world.find_contact_points(snapshot.contacts);
  snapshot.forces.clear();
  if (const Body* body = settings_.show_forces ? arena.find_authored(settings_.watch) : nullptr) {
    snapshot.forced = body->id;
    snapshot.forces = arena.world.forces_on(body->id);
    level_->actuators.add_forces(body->id, snapshot.forces);
  }
}

std::uint64_t Simulation::state_hash() const {
  Hash hash;
  for (const Body& body : level_->arena.world.bodies()) {
    hash.add(body.pose.position.x, body.pose.position.y);
    hash.add(body.velocity.x, body.velocity.y);
    hash.add(body.pose.angle, body.spin);
  }
  if (level_->arena.foam) hash.add(level_->arena.foam->terrain()->hash);
  return hash.value();
}

std::span<const Escape> Simulation::new_escapes() const { return level_->escapees.escapes; }

double Simulation::kinetic_energy() const { return free_kinetic_energy(level_->arena.world); }

Motion Simulation::motion() const { return measure_motion(level_->arena, settings_.watch); }

void Simulation::read(std::span<const Quantity> quantities, QuantityReadings& readings) const {
  readings.epoch = epoch_;
  readings.age = level_->age;
  for (std::size_t i = 0; i < std::min(quantities.size(), readings.values.size()); ++i)
    readings.values[i] = read_quantity(quantities[i], level_->arena);
}

SolverError Simulation::measure_error(const Motion& now) {
  return level_->errors.measure(level_->arena, now, step_length_);
}

Foam* Simulation::foam() { return level_->arena.foam ? &*level_->arena.foam : nullptr; }

void Simulation::bind_to_this_thread() { level_->arena.world.bind_to_this_thread(); }

const Census& Simulation::census() const { return level_->arena.census; }

}  // namespace looplab
