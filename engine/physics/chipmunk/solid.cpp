#include "engine/physics/chipmunk/solid.hpp"

#include <array>

namespace looplab::physics::chipmunk {

Solid::Owned Solid::make(Memory& memory, BodyType type, std::size_t shape_count) {
  return Owned(
      std::pmr::polymorphic_allocator<>(&memory).new_object<Solid>(memory, type, shape_count));
}

Solid::Solid(Memory& memory, BodyType type, std::size_t shape_count) : shapes(&memory) {
  shapes.reserve(shape_count);
  cpBodyInit(&body, 1, 1);
  if (type == BodyType::fixed) cpBodySetType(&body, CP_BODY_TYPE_STATIC);
  if (type == BodyType::kinematic) cpBodySetType(&body, CP_BODY_TYPE_KINEMATIC);
  body.userData = this;
}

Solid::~Solid() {
  for (AnyShape& each : shapes) cpShapeDestroy(&each.shape);
}

void Solid::add(const Shape& shape) {
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    cpCircleShapeInit(&shapes.emplace_back().circle, &body, circle->radius,
                      to_chipmunk(circle->centre));
    return;
  }
  const std::vector<Vec2>& points = std::get<Polygon>(shape).points;
  std::array<cpVect, Polygon::most_points> corners{};
  for (std::size_t i = 0; i < points.size(); ++i) corners.at(i) = to_chipmunk(points[i]);
  cpPolyShapeInit(&shapes.emplace_back().polygon, &body, static_cast<int>(points.size()),
                  corners.data(), cpTransformIdentity, 0);
}

cpShape& Solid::add_line(Vec2 from, Vec2 to) {
  return cpSegmentShapeInit(&shapes.emplace_back().segment, &body, to_chipmunk(from),
                            to_chipmunk(to), 0)
      ->shape;
}

void Solid::add_box(Vec2 centre, Vec2 half) {
  cpBoxShapeInit2(&shapes.emplace_back().polygon, &body,
                  cpBBNewForExtents(to_chipmunk(centre), half.x, half.y), 0);
}

void Solid::set_mass() {
  cpFloat area = 0;
  cpVect moment = cpvzero;
  for (const AnyShape& each : shapes) {
    area += each.shape.massInfo.area;
    moment = cpvadd(moment, cpvmult(each.shape.massInfo.cog, each.shape.massInfo.area));
  }
  const cpVect centre = cpvmult(moment, 1 / area);
  cpFloat second_moment = 0;
  for (const AnyShape& each : shapes) {
    const cpShapeMassInfo& part = each.shape.massInfo;
    second_moment += part.area * (part.i + cpvdistsq(part.cog, centre));
  }
  cpBodySetMass(&body, area * material.density);
  cpBodySetMoment(&body, second_moment * material.density);
  cpBodySetCenterOfGravity(&body, centre);
}

void Solid::set_pose(cpVect position, cpFloat angle) {
  cpBodySetAngle(&body, angle);  // first, as it turns about the centre of mass
  cpBodySetPosition(&body, position);
}

}  // namespace looplab::physics::chipmunk
