// Counts overlaps like World::count_overlaps, for placing a crowd in a box that is already full.
// That takes millions of queries, and each would miss the cache all the way down an engine's tree.
#pragma once

#include <memory>
#include <span>

#include "engine/scene/shape.hpp"

namespace looplab {

class Occupancy {
 public:
  /// `forms` are the shapes of each kind of body. Queries lie within a box of `size` about the
  /// origin, and are for the forms from `first_query` on.
  Occupancy(std::span<const std::vector<Shape>> forms, std::size_t first_query, Vec2 size);
  ~Occupancy();

  void add(std::size_t form, Pose pose);

  /// How many shapes the first of `form` would overlap at `pose`. It stops counting at `enough`.
  int count_overlaps(std::size_t form, Pose pose, int enough) const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace looplab
