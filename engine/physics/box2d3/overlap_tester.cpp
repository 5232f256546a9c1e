#include "engine/physics/overlap_tester.hpp"

#include "engine/physics/box2d3/values.hpp"

namespace looplab::physics {

struct OverlapTester::Shapes {
  std::vector<b2ShapeProxy> all;
};

OverlapTester::OverlapTester() : shapes_(std::make_unique<Shapes>()) {}

OverlapTester::~OverlapTester() = default;

std::size_t OverlapTester::add(const Shape& shape) {
  shapes_->all.push_back(box2d::proxy_of(shape));
  return shapes_->all.size() - 1;
}

bool OverlapTester::overlap(const Placed& a, const Placed& b) const {
  const auto transform_of = [](const Placed& placed) {
    return b2Transform{box2d::to_box2d(placed.position), {placed.turn.x, placed.turn.y}};
  };
  const b2DistanceInput pair{shapes_->all[a.shape], shapes_->all[b.shape], transform_of(a),
                             transform_of(b), true};
  b2SimplexCache none{};
  constexpr float touching_m = 0.0005F;  // as in b2World_OverlapShape
  return b2ShapeDistance(&pair, &none, nullptr, 0).distance < touching_m;
}

}  // namespace looplab::physics
