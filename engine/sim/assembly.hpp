// The dynamic bodies that a thruster moves as one. Valid until a body is created or destroyed.
// Owned by the thread that steps.
#pragma once

#include <vector>

#include "engine/physics/world.hpp"

namespace looplab {

class Assembly {
 public:
  enum class Extent {
    body,
    /// With what has no way to lag behind it: all that is welded to it, and the wheels of that.
    fixed_parts,
    /// With all that hinges, welds and sliders tie to it.
    all_parts,
  };
  struct Part {
    const Body* body;
    bool turns;  ///< with the rest, which a wheel need not
    // Unless it is the first: the part that it hangs on, and the joint between them.
    std::size_t holder = 0;
    int joint = 0;
  };
  struct Push {
    BodyId body;
    Force force;
  };

  /// `body` is dynamic. Of more than `most` parts, it takes the nearest.
  Assembly(const World& world, const Body& body, Extent extent, std::size_t most = SIZE_MAX);

  std::span<const Part> parts() const { return parts_; }

  /// The impulse that adds this much to the speed of `point` along the unit vector `heading`.
  float impulse_for(Vec2 point, Vec2 heading, float m_s) const;
  void give(World& world, Vec2 point, Vec2 heading, float impulse) const;
  /// The forces that such an impulse stands for: the thruster's own on the first part, and those
  /// with which the joints would have passed the others' shares on.
  void explain(Vec2 point, Vec2 newtons, std::vector<Push>& pushes) const;

 private:
  void gather(const World& world, Extent extent, std::size_t most);
  void weigh();

  std::vector<Part> parts_;
  Vec2 centre_;
  float mass_;
  float inertia_;
};

}  // namespace looplab
