#include "engine/sim/sensors.hpp"

#include <utility>

namespace looplab {

void Sensors::use(std::shared_ptr<const Geometry> geometry) {
  geometry_ = std::move(geometry);
  const std::vector<BodySpec>& bodies = geometry_->scene->bodies;
  std::map<int, Sensor> before = std::exchange(sensors_, {});
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (bodies[i].sensor) (sensors_[bodies[i].id] = std::move(before[bodies[i].id])).form = i;
  }
  forms_.clear();
  if (sensors_.empty()) return;

  tester_.emplace();
  for (const std::vector<Shape>& shapes : geometry_->forms) {
    const std::size_t index = forms_.size();
    Form& form = forms_.emplace_back();
    if (index < bodies.size() && bodies[index].sensor) form.layers.reset();
    if (index < bodies.size() && !bodies[index].sensor) form.layers = bodies[index].layers;
    for (const Shape& shape : shapes) {
      form.reach = std::max(form.reach, reach(shape));
      form.shapes.push_back(tester_->add(shape));
    }
  }
  find_groups();
}

void Sensors::find_groups() {
  const Scene& scene = *geometry_->scene;
  const BodyIndex places = index_by_id(scene);
  std::multimap<std::size_t, std::size_t> ties;
  for (const JointSpec& joint : scene.joints) {
    if (joint.base == 0) continue;
    ties.emplace(places.at(joint.body), places.at(joint.base));
    ties.emplace(places.at(joint.base), places.at(joint.body));
  }
  for (std::size_t first = 0; first < scene.bodies.size(); ++first) {
    for (std::vector<std::size_t> open{first}; !open.empty();) {
      const std::size_t place = open.back();
      open.pop_back();
      if (forms_[place].group != 0 || scene.bodies[place].type != BodyType::dynamic) continue;
      forms_[place].group = scene.bodies[first].id;
      for (auto [tie, end] = ties.equal_range(place); tie != end; ++tie)
        open.push_back(tie->second);
    }
  }
}

bool Sensors::overlap(const Body& a, const Form& of_a, const Body& b, const Form& of_b) const {
  const Vec2 apart = a.pose.position - b.pose.position;
  const float farthest = of_a.reach + of_b.reach;
  if (!tester_ || dot(apart, apart) > farthest * farthest) return false;
  const Vec2 turn_a = direction(a.pose.angle);
  const Vec2 turn_b = direction(b.pose.angle);
  for (const std::size_t shape_a : of_a.shapes) {
    for (const std::size_t shape_b : of_b.shapes) {
      if (tester_->overlap({shape_a, a.pose.position, turn_a}, {shape_b, b.pose.position, turn_b}))
        return true;
    }
  }
  return false;
}

void Sensors::find_inside(const Arena& arena, const Body& sensor, const Form& form) {
  const Layers watched = geometry_->scene->bodies[arena.role(sensor.id).form].layers;
  found_.clear();
  for (const Body& body : arena.world.bodies()) {
    const Form& other = forms_[arena.role(body.id).form];
    if (form.group != 0 && other.group == form.group) continue;  // it carries the sensor
    if (body.dynamic() && (other.layers & watched).any() && overlap(sensor, form, body, other))
      found_.push_back(
          {other.group,
           other.group != 0 ? 0 : std::uint64_t{body.id.generation} << 32 | body.id.index});
  }
  std::ranges::sort(found_);
  found_.erase(std::ranges::unique(found_).begin(), found_.end());
}

void Sensors::tick(Arena& arena, Seconds /*dt*/) {
  std::set<std::size_t> returning;
  for (auto& [id, sensor] : sensors_) {
    const Body* body = arena.find_authored(id);
    const std::optional<SensorSpec>& spec = geometry_->scene->bodies[sensor.form].sensor;
    if (body == nullptr || !spec) continue;
    find_inside(arena, *body, forms_[sensor.form]);
    for (const Visitor visitor : found_) {
      if (std::ranges::binary_search(sensor.inside, visitor)) continue;
      ++sensor.entries;
      arena.census.score += spec->points;
      // The crowd and an emitter's balls have no start to go back to.
      if (spec->returns && visitor.group != 0) returning.insert(visitor.group);
      if (spec->once) {
        arena.withdraw(body->id);
        break;
      }
    }
    sensor.inside = found_;
  }
  if (!returning.empty()) send_back(arena, returning);
}

void Sensors::send_back(Arena& arena, const std::set<std::size_t>& groups) const {
  const std::vector<BodySpec>& bodies = geometry_->scene->bodies;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (!groups.contains(forms_[i].group)) continue;
    arena.world.teleport(arena.authored(i), bodies[i].pose);
    arena.world.set_velocity(arena.authored(i), bodies[i].velocity, bodies[i].spin);
  }
}

void Sensors::write(std::vector<SensorCount>& counts) const {
  counts.clear();
  for (const auto& [id, sensor] : sensors_) counts.push_back({sensor.form, sensor.entries});
}

}  // namespace looplab
