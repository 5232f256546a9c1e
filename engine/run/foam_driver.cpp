#include "engine/run/foam_driver.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "engine/sim/foam.hpp"

namespace looplab {
namespace {

int workers_for(const Settings& settings) {
  constexpr int modelled_cores = 4;
  if (settings.terrain != TerrainWay::parallel) return 1;
  if (settings.workers > 0) return settings.workers;
  if (settings.clock == ClockKind::modelled) return modelled_cores;
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_workers);
}

/// Replaces a job's times with the virtual clock's: a price for each cell, shared out evenly.
void model_times(JobResult& result, const Settings& settings) {
  const PerFoamPhase<double> ns_a_cell{2.5, 0.2 * settings.kernel_radius, 1, 2, 5};
  const int workers = workers_for(settings);
  result.spans.clear();
  Time now{};
  for (std::size_t phase = 0; phase < ns_a_cell.size(); ++phase) {
    constexpr double ns_a_row = 60;  // of a tile: its halo, and the start of each loop
    const double ns = ns_a_cell.at(phase) * static_cast<double>(result.cells.at(phase)) +
                      ns_a_row * static_cast<double>(result.rows.at(phase));
    const Duration took = from_seconds(1e-9 * ns / workers);
    for (int worker = 0; worker < workers; ++worker) {
      result.spans.push_back({now, now + took, static_cast<FoamPhase>(phase), worker});
    }
    result.times.phases.at(phase) = took;
    now += took;
  }
  result.times.whole = now;

  Terrain dealt = *result.terrain;
  for (std::size_t i = 0; i < dealt.tiles.size(); ++i)
    dealt.tiles[i].worker = static_cast<int>(i * workers / dealt.tiles.size());
  result.terrain = std::make_shared<const Terrain>(std::move(dealt));
}

constexpr Duration modelled_collider = std::chrono::microseconds(1);

}  // namespace

FoamDriver::FoamDriver(Simulation& simulation, Clock& clock, Probe& probe,
                       std::function<void(const Command&)> apply)
    : simulation_(simulation), clock_(clock), probe_(probe), apply_(std::move(apply)) {}

FoamDriver::Turn FoamDriver::take_turn(const Settings& settings, Seconds dt) {
  follow_resets(settings);
  Foam* foam = simulation_.foam();
  if (foam == nullptr) return {};
  if (!running_) prepare_workers(settings);

  const Time begin = clock_.now();
  bool worked = false;
  Turn turn;
  const auto collect = [&] {
    if (!running_ || !finished()) return;
    turn.job = collect_result(*foam, settings);
    worked = true;
  };

  collect();
  // Casters hold their fire for workers that are far behind, or each job would outlast the last.
  constexpr std::int64_t longest_backlog = 400;
  casters_.advance(dt, settings.casters);
  while (foam->requested() - foam->adopted() < longest_backlog) {
    auto burst = casters_.take_burst(settings, simulation_.scene().bounds.size);
    if (!burst) break;
    apply_(EditFoam{std::move(*burst)});
    requests_.back().scripted = true;
    worked = true;
  }
  if (!running_ && foam->requested() > foam->adopted()) {
    prepare_workers(settings);
    start(*foam, settings);
    worked = true;
    if (running_->on_this_thread) collect();
  }

  if (worked) {
    turn.took = clock_.now() - begin;
    probe_.report(Stage::terrain, begin, begin + *turn.took);
  }
  return turn;
}

void FoamDriver::start(Foam& foam, const Settings& settings) {
  running_ = {.edits = foam.requested(),
              .started = clock_.now(),
              .on_this_thread = settings.terrain == TerrainWay::on_owner};
  if (worker_) {
    running_->result = worker_->start(foam.job(), settings.tile);
    return;
  }
  const FoamJob job = foam.job();
  Pool here;
  JobResult result = job.workshop->run(job.edits, here, {.tile_side = settings.tile});
  if (settings.clock == ClockKind::modelled) {
    model_times(result, settings);
    running_->due = running_->started + result.times.whole;
    if (running_->on_this_thread) clock_.spend(result.times.whole);
  }
  std::promise<JobResult> done;
  running_->result = done.get_future();
  done.set_value(std::move(result));
}

bool FoamDriver::finished() const {
  return clock_.now() >= running_->due &&
         running_->result.wait_for(Duration()) == std::future_status::ready;
}

JobTimes FoamDriver::collect_result(Foam& foam, const Settings& settings) {
  Running job = *std::exchange(running_, {});
  const JobResult result = job.result.get();
  foam.offer(result.terrain);
  apply_(AdoptFoam{job.edits});
  if (settings.clock == ClockKind::modelled)
    clock_.spend(modelled_collider * foam.colliders_made());
  for (const WorkSpan& span : result.spans) {
    probe_.report({job.started + span.begin, job.started + span.end, Stage::foam,
                   job.on_this_thread ? probe_.lane() : Lane::worker,
                   static_cast<std::uint8_t>(span.phase),
                   static_cast<std::uint8_t>(job.on_this_thread ? 0 : span.worker + 1)});
  }
  return result.times;
}

void FoamDriver::settle(const Settings& settings) {
  follow_resets(settings);
  Foam* foam = simulation_.foam();
  if (foam == nullptr || std::ranges::all_of(requests_, &Request::scripted)) return;
  if (running_) collect_result(*foam, settings);
  if (foam->requested() > foam->adopted()) apply_(AdoptFoam{foam->requested()});
}

void FoamDriver::prepare_workers(const Settings& settings) {
  if (settings.terrain == TerrainWay::on_owner || settings.clock == ClockKind::modelled) {
    worker_.reset();
  } else if (!worker_ || !worker_->is(workers_for(settings), settings.priority)) {
    worker_.emplace(workers_for(settings), settings.priority);
  }
}

// A job for a world that is gone is told to stop, and nobody waits for it.
void FoamDriver::follow_resets(const Settings& settings) {
  if (std::exchange(epoch_, simulation_.foam_epoch()) == simulation_.foam_epoch()) return;
  if (worker_) worker_->abandon();
  running_.reset();
  casters_ = Casters(settings.seed);
  std::erase_if(requests_, [this](const Request& request) { return request.epoch != epoch_; });
}

void FoamDriver::note_request() {
  if (const Foam* foam = simulation_.foam())
    requests_.push_back({simulation_.foam_epoch(), foam->requested(), clock_.now()});
}

void FoamDriver::report_adopted(std::int64_t snapshot, ReliableQueue<AdoptedEdit>& out) {
  const Foam* foam = simulation_.foam();
  for (; foam != nullptr && !requests_.empty() && requests_.front().edits <= foam->adopted();
       requests_.pop_front()) {
    out.push({requests_.front().time, snapshot});
  }
}

}  // namespace looplab
