// A Chipmunk body with its shapes, and what a scene says about it.
#pragma once

#include <memory_resource>
#include <vector>

#include "engine/physics/body.hpp"
#include "engine/physics/chipmunk/values.hpp"
#include "engine/scene/scene.hpp"

namespace looplab::physics::chipmunk {

/// Chipmunk passes over all bodies several times in a step, and over all shapes. Each kind comes
/// from a pool of its own, so that those passes read memory in order.
using Memory = std::pmr::unsynchronized_pool_resource;

struct AnyShape {
  static AnyShape& of(void* shape) { return *static_cast<AnyShape*>(shape); }

  union {
    cpShape shape;
    cpCircleShape circle;
    cpSegmentShape segment;
    cpPolyShape polygon;
  };
  cpBB wide_box;  ///< the box that Chipmunk's tree last gave it, which the tree does not tell
};

/// A body, the walls or a part of the ground. It never moves in memory, and nor do its shapes.
struct Solid {
  struct Deleter {
    void operator()(Solid* solid) const {
      std::pmr::polymorphic_allocator<>(solid->shapes.get_allocator()).delete_object(solid);
    }
  };
  using Owned = std::unique_ptr<Solid, Deleter>;

  /// No more than `shape_count` shapes may be added.
  static Owned make(Memory& memory, BodyType type, std::size_t shape_count);
  static Solid& of(const cpBody* body) { return *static_cast<Solid*>(body->userData); }

  Solid(Memory& memory, BodyType type, std::size_t shape_count);
  Solid(const Solid&) = delete;
  Solid& operator=(const Solid&) = delete;
  ~Solid();

  void add(const Shape& shape);
  cpShape& add_line(Vec2 from, Vec2 to);
  void add_box(Vec2 centre, Vec2 half);
  /// From its shapes and material. Chipmunk would do so as each shape enters the space, but a shape
  /// may have to wait for that.
  void set_mass();
  void set_pose(cpVect position, cpFloat angle);

  bool dynamic() const { return body.m_inv > 0; }

  cpBody body{};
  BodyId id;  ///< none for walls and ground
  Material material;
  bool one_sided = false;
  bool removed = false;
  std::pmr::vector<AnyShape> shapes;
};

/// Calls `visit` with each arbiter, which is Chipmunk's word for the contact of two shapes.
template <class Visit>
void each_arbiter(cpBody& body, Visit visit) {
  for (cpArbiter* each = body.arbiterList; each != nullptr; each = cpArbiterNext(each, &body))
    visit(*each);
}

}  // namespace looplab::physics::chipmunk
