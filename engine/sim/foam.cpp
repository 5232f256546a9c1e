#include "engine/sim/foam.hpp"

#include <algorithm>
#include <utility>

namespace looplab {

Foam::Foam(const FoamSpec& spec, Vec2 size, World& world, const std::function<bool()>& give_up)
    : workshop_(std::make_shared<Workshop>(Grid::covering(size, spec.cell))) {
  Pool here;
  std::shared_ptr<const Terrain> drawn =
      workshop_->run(spec.strokes, here, {.give_up = give_up}).terrain;
  if (!drawn) {
    given_up_ = true;
    workshop_ = std::make_shared<Workshop>(Grid::covering(size, spec.cell));
    drawn = workshop_->run({}, here).terrain;
  }
  install(std::move(drawn), world);
}

void Foam::withdraw(World& world) const {
  for (std::size_t patch = 0; patch < terrain_->outlines.size(); ++patch)
    world.set_ground(patch, {}, {});
}

void Foam::request(std::span<const FoamEdit> edits) {
  waiting_.insert(waiting_.end(), edits.begin(), edits.end());
}

void Foam::adopt(std::int64_t edits, World& world) {
  const auto count = static_cast<std::ptrdiff_t>(std::min(edits, requested()) - adopted_);
  if (count <= 0) return;
  if (!offered_) {
    Pool here;
    offered_ = workshop_->run(std::span(waiting_).first(count), here).terrain;
  }
  install(std::exchange(offered_, nullptr), world);
  waiting_.erase(waiting_.begin(), waiting_.begin() + count);
  adopted_ += count;
}

void Foam::install(std::shared_ptr<const Terrain> next, World& world) {
  constexpr Material foam{.friction = 0.6F};
  colliders_made_ = 0;
  for (std::size_t patch = 0; patch < next->outlines.size(); ++patch) {
    if (terrain_ && terrain_->outlines[patch] == next->outlines[patch]) continue;
    world.set_ground(patch, *next->outlines[patch], foam);
    colliders_made_ += static_cast<int>(next->outlines[patch]->size());
  }
  world.wake_all();  // a sleeping body would not notice a new edge
  terrain_ = std::move(next);
}

}  // namespace looplab
