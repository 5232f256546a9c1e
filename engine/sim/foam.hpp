// The foam as the world knows it: the front buffer, its colliders, and the edits not yet in it.
// Owned by the thread that steps.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/physics/world.hpp"
#include "engine/terrain/foam_worker.hpp"

namespace looplab {

class Foam {
 public:
  /// Draws the spec's strokes, and gives `world` their colliders. See WorldOptions::give_up.
  Foam(const FoamSpec& spec, Vec2 size, World& world, const std::function<bool()>& give_up = {});

  bool given_up() const { return given_up_; }

  /// For queries and drawing. It stays as it is while a job runs.
  const std::shared_ptr<const Terrain>& terrain() const { return terrain_; }

  /// Takes its colliders out of `world`.
  void withdraw(World& world) const;

  void request(std::span<const FoamEdit> edits);
  // Counts of edits since the world was made.
  std::int64_t requested() const { return adopted_ + std::ssize(waiting_); }
  std::int64_t adopted() const { return adopted_; }

  /// A job for all the edits that wait. Its result must be offered before the next `adopt`.
  FoamJob job() const { return {workshop_, waiting_}; }
  void offer(std::shared_ptr<const Terrain> result) { offered_ = std::move(result); }

  /// Moves on to the terrain after that many edits. If none was offered, as in a replay, it runs
  /// the job and waits for it.
  void adopt(std::int64_t edits, World& world);
  /// By the last `adopt`.
  int colliders_made() const { return colliders_made_; }

 private:
  void install(std::shared_ptr<const Terrain> next, World& world);

  std::shared_ptr<Workshop> workshop_;
  std::shared_ptr<const Terrain> terrain_;
  std::shared_ptr<const Terrain> offered_;
  std::vector<FoamEdit> waiting_;
  std::int64_t adopted_ = 0;
  int colliders_made_ = 0;
  bool given_up_ = false;
};

}  // namespace looplab
