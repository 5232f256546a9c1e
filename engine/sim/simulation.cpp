#include "engine/sim/simulation.hpp"

#include <utility>

#include "engine/core/hash.hpp"
#include "engine/core/overloaded.hpp"
#include "engine/sim/behaviours.hpp"
#include "engine/sim/crowd.hpp"
#include "engine/sim/empty_ticks.hpp"

namespace looplab {

/// All that a reset makes anew: the world, and the ticks that act on it.
struct Simulation::Play {
  Play(const Scene& scene, const Settings& settings, Ticks& ticks)
      : arena(scene, settings.seed), empty_ticks(ticks) {
    add_actors(actors, scene, arena, ticks);

    using enum TickGroup;
    rules.push_back(ticks.add(note_energy, {"(Note the energy)", {pre_physics}}));
    rules.push_back(ticks.add(pull, {"(Pull the held body)", {start_physics}}));
    rules.push_back(ticks.add(mark_hits, {"(Mark first hits)", {end_physics}}));
    rules.push_back(ticks.add(restore_energy, {"(Restore the energy)", {post_physics}}));
    rules.push_back(ticks.add(escapees, {"(Detect escapes)", {post_update_work}}));
  }

  Arena arena;
  HeldEnergy energy;
  NoteEnergy note_energy{energy};
  RestoreEnergy restore_energy{energy};
  PullHeldBody pull;
  MarkFirstHits mark_hits;
  RemoveEscapees escapees;
  std::vector<Tick> rules;
  std::deque<Actor> actors;
  EmptyTicks empty_ticks;
};

Simulation::Simulation(std::shared_ptr<const Scene> scene, const Settings& settings, Probe& probe)
    : settings_(settings), probe_(probe), ticks_(probe) {
  load(std::move(scene));
}

Simulation::~Simulation() = default;

void Simulation::step(Seconds dt) {
  const Time begin = probe_.now();
  step_length_ = dt;
  play_->escapees.escapes.clear();
  play_->energy.on = settings_.hold_energy;
  ticks_.run(play_->arena, dt, [this] { step_physics(); }, executor());
  report_ticks(probe_.now() - begin);

  ++steps_;
  simulated_ += dt;
  for (Escape& escape : play_->escapees.escapes) {
    escape.step = steps_;
    escape.epoch = epoch_;
    escape.step_length = dt;
  }
}

void Simulation::step_physics() {
  const Time begin = probe_.now();
  Arena& arena = play_->arena;
  arena.start_drives(step_length_);
  {
    const auto timed = probe_.time(Stage::physics);
    arena.world.solve(step_length_);
  }
  arena.world.read_back();
  arena.stop_drives();
  arena.census.speed_limited = count_speed_limited(arena.world, step_length_);
  physics_time_ = probe_.now() - begin;
}

Executor& Simulation::executor() {
  if (!settings_.overlap) return inline_;
  if (!worker_) worker_ = std::make_unique<WorkerExecutor>();
  return *worker_;
}

void Simulation::report_ticks(Duration whole_step) {
  tick_time_ = whole_step - physics_time_;
  empty_ticks_run_ = play_->empty_ticks.take_runs();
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
  scene_ = std::move(scene);
  geometry_ = std::make_shared<const Geometry>(geometry_of(*scene_));
  make_world();
}

void Simulation::make_world() {
  ++epoch_;
  play_.reset();
  play_ = std::make_unique<Play>(*scene_, settings_, ticks_);
  play_->empty_ticks.configure(settings_);
  Arena& arena = play_->arena;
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
  play_->empty_ticks.configure(next);
  Arena& arena = play_->arena;
  arena.world.set_continuous(next.ccd);
  if (next.speed_m_s != old.speed_m_s)
    scale_crowd_speed(arena, static_cast<float>(next.speed_m_s / old.speed_m_s));
  if (next.objects != old.objects && scene_->crowd) resize_crowd(arena, *scene_, next);
  if (next.wall_m != old.wall_m) arena.set_bounds(bounds_for(*scene_, next));
}

void Simulation::apply(const Command& command) {
  std::visit(
      Overloaded{
          [&](const Configure& change) { configure(change.settings); },
          [&](const Reset&) { make_world(); },
          [&](const LoadScene& next) {
            settings_ = next.settings;
            load(next.scene);
          },
          [&](const Grab& grab) {
            if (grab.epoch != epoch_) return;
            play_->arena.world.grab(grab.body, grab.anchor);
            play_->pull = {grab};
          },
          [&](const Drag& drag) { play_->pull.pointer = drag.target; },
          [&](const Release&) { play_->arena.world.release(); },
          [&](const SetTicks& change) { ticks_.set_state_of_all(change.name, change.state); },
      },
      command);
}

void Simulation::write(Snapshot& snapshot) const {
  const Arena& arena = play_->arena;
  snapshot.epoch = epoch_;
  snapshot.step = steps_;
  snapshot.simulated = simulated_;
  snapshot.step_length = step_length_;
  snapshot.census = arena.census;
  snapshot.bounds = arena.bounds();
  snapshot.grip = arena.world.held() ? std::optional(play_->pull.grab) : std::nullopt;
  snapshot.geometry = geometry_;
  snapshot.ticks.assign(ticks_.kinds().begin(), ticks_.kinds().end());
  snapshot.phases = phase_totals_;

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
  }
}

std::uint64_t Simulation::state_hash() const {
  Hash hash;
  for (const Body& body : play_->arena.world.bodies()) {
    hash.add(body.pose.position.x, body.pose.position.y);
    hash.add(body.velocity.x, body.velocity.y);
    hash.add(body.pose.angle, body.spin);
  }
  return hash.value();
}

std::span<const Escape> Simulation::new_escapes() const { return play_->escapees.escapes; }

double Simulation::kinetic_energy() const { return free_kinetic_energy(play_->arena.world); }

void Simulation::adopt() { play_->arena.world.adopt(); }

const Census& Simulation::census() const { return play_->arena.census; }

}  // namespace looplab
