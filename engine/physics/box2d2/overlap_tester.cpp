#include "engine/physics/overlap_tester.hpp"

#include "engine/physics/box2d2/values.hpp"

namespace looplab::physics {

struct OverlapTester::Shapes {
  std::vector<std::unique_ptr<b2Shape>> all;
};

OverlapTester::OverlapTester() : shapes_(std::make_unique<Shapes>()) {}

OverlapTester::~OverlapTester() = default;

std::size_t OverlapTester::add(const Shape& shape) {
  with_box2d_shape(shape, [&]<class Made>(const Made& made) {
    shapes_->all.push_back(std::make_unique<Made>(made));
  });
  return shapes_->all.size() - 1;
}

bool OverlapTester::overlap(const Placed& a, const Placed& b) const {
  const auto transform_of = [](const Placed& placed) {
    b2Transform place{};
    place.p = to_box2d(placed.position);
    place.q.c = placed.turn.x;
    place.q.s = placed.turn.y;
    return place;
  };
  return b2TestOverlap(shapes_->all[a.shape].get(), 0, shapes_->all[b.shape].get(), 0,
                       transform_of(a), transform_of(b));
}

}  // namespace looplab::physics
