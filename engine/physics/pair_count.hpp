// How many pairs of shapes Box2D would have to keep track of. Private to engine/physics.
#pragma once

#include <box2d/box2d.h>

#include <cstdint>

namespace looplab {

/// Whether the pairs whose bounding boxes overlap are more than `limit`. Ten pairs that cannot
/// collide, such as of static shapes, count as one: Box2D only lists those, and makes no contact.
bool has_more_pairs_than(const b2World& world, std::int64_t limit);

}  // namespace looplab
