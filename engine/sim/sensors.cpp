#include "engine/sim/sensors.hpp"

#include <limits>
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
    form.centre = geometry_->centres[index];
    form.half_width = std::numeric_limits<float>::max();
    for (const Shape& shape : shapes) {
      form.half_width =
          std::min(form.half_width, -distance_outside(shape, centre_of_mass({&shape, 1})));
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
  for (const auto& [one, other] : ties) {
    if (scene.bodies[one].sensor && forms_[one].group == 0 && forms_[other].group != 0)
      forms_[one].joined_groups.insert(forms_[other].group);
  }
}

bool Sensors::overlap(Pose a, const Form& of_a, Pose b, const Form& of_b) const {
  const Vec2 apart = a.position - b.position;
  const float farthest = of_a.reach + of_b.reach;
  if (!tester_ || dot(apart, apart) > farthest * farthest) return false;
  const Vec2 turn_a = direction(a.angle);
  const Vec2 turn_b = direction(b.angle);
  for (const std::size_t shape_a : of_a.shapes) {
    for (const std::size_t shape_b : of_b.shapes) {
      if (tester_->overlap({shape_a, a.position, turn_a}, {shape_b, b.position, turn_b}))
        return true;
    }
  }
  return false;
}

// It looks at moments so close together that only a slight graze can lie between two.
bool Sensors::met(const Body& a, const Form& of_a, const Body& b, const Form& of_b) const {
  constexpr float most_looks = 4096;
  const auto at_least_length = [](Vec2 v) { return std::abs(v.x) + std::abs(v.y); };
  const auto swing = [](const Body& body, const Form& form) {
    return std::abs(body.pose.angle - body.previous.angle) * form.reach;
  };
  const Vec2 apart = a.pose.position - b.pose.position;
  const float travel = at_least_length(apart - (a.previous.position - b.previous.position)) +
                       swing(a, of_a) + swing(b, of_b);
  const float spacing = (of_a.half_width + of_b.half_width) / 8;
  const float farthest = of_a.reach + of_b.reach + travel;
  if (travel <= spacing || dot(apart, apart) > farthest * farthest) return false;

  const auto looks = static_cast<int>(std::fmin(std::ceil(travel / spacing), most_looks));
  for (int look = 1; look < looks; ++look) {
    const float share = static_cast<float>(look) / static_cast<float>(looks);
    if (overlap(pose_between(a.previous, a.pose, of_a.centre, share), of_a,
                pose_between(b.previous, b.pose, of_b.centre, share), of_b))
      return true;
  }
  return false;
}

void Sensors::find_visitors(const Arena& arena, const Body& sensor, const Form& form) {
  const Layers watched = geometry_->scene->bodies[arena.role(sensor.id).form].layers;
  const bool current = arena.world.rules() == Rules::current;
  const bool continuous = current && arena.world.continuous();
  inside_.clear();
  visitors_.clear();
  for (const Body& body : arena.world.bodies()) {
    const Form& other = forms_[arena.role(body.id).form];
    if (!body.dynamic() || (other.layers & watched).none()) continue;
    if (form.group != 0 && other.group == form.group) continue;  // it carries the sensor
    const bool is_inside = overlap(sensor.pose, form, body.pose, other);
    if (!is_inside && !(continuous && met(sensor, form, body, other))) continue;
    if (current && form.joined_groups.contains(other.group)) continue;
    visitors_.push_back(
        {other.group,
         other.group != 0 ? 0 : std::uint64_t{body.id.generation} << 32 | body.id.index});
    if (is_inside) inside_.push_back(visitors_.back());
  }
  for (std::vector<Visitor>* list : {&inside_, &visitors_}) {
    std::ranges::sort(*list);
    list->erase(std::ranges::unique(*list).begin(), list->end());
  }
}

void Sensors::tick(Arena& arena, Seconds /*dt*/) {
  std::set<std::size_t> returning;
  for (auto& [id, sensor] : sensors_) {
    const Body* body = arena.find_authored(id);
    const std::optional<SensorSpec>& spec = geometry_->scene->bodies[sensor.form].sensor;
    if (body == nullptr || !spec) continue;
    find_visitors(arena, *body, forms_[sensor.form]);
    for (const Visitor visitor : visitors_) {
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
    sensor.inside = inside_;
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
