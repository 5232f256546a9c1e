// The tick that finds the bodies that have entered a sensor, and acts on them. With continuous
// collision it looks along each body's path. Without, it looks only between steps, as an engine's
// own sensors do, so a long step can carry a body across one unnoticed.
// Owned by the thread that steps.
#pragma once

#include <map>
#include <set>

#include "engine/physics/overlap_tester.hpp"
#include "engine/sim/arena.hpp"

namespace looplab {

class Sensors {
 public:
  /// At the start, and after each edit. A sensor that stays keeps its count.
  void use(std::shared_ptr<const Geometry> geometry);
  bool empty() const { return sensors_.empty(); }

  void tick(Arena& arena, Seconds dt);

  void write(std::vector<SensorCount>& counts) const;

 private:
  /// One body, or all that are joined to each other: a vehicle enters once, not once a wheel.
  struct Visitor {
    std::size_t group = 0;    ///< for the scene's own bodies, see Form
    std::uint64_t loose = 0;  ///< otherwise, from its id
    auto operator<=>(const Visitor&) const = default;
  };
  struct Sensor {
    std::size_t form = 0;
    std::int64_t entries = 0;
    std::vector<Visitor> inside;  ///< sorted
  };
  struct Form {
    float reach = 0;
    float half_width = 0;             ///< of its thinnest shape, roughly
    Vec2 centre;                      ///< see Geometry::centres
    Layers layers = first_layer;      ///< on which a sensor notices it
    std::vector<std::size_t> shapes;  ///< in the tester
    std::size_t group = 0;  ///< the id of the first dynamic body that it is joined to, or its own
    std::set<std::size_t> joined_groups;  ///< for a sensor that is not dynamic, and so is in none
  };

  void find_groups();
  bool overlap(Pose a, const Form& of_a, Pose b, const Form& of_b) const;
  /// Whether they overlapped in the course of the last step.
  bool met(const Body& a, const Form& of_a, const Body& b, const Form& of_b) const;
  void find_visitors(const Arena& arena, const Body& sensor, const Form& form);
  void send_back(Arena& arena, const std::set<std::size_t>& groups) const;

  std::shared_ptr<const Geometry> geometry_;
  std::map<int, Sensor> sensors_;  ///< by BodySpec::id
  std::optional<physics::OverlapTester> tester_;
  std::vector<Form> forms_;
  // Of one sensor in the last step, sorted.
  std::vector<Visitor> inside_;    ///< at its end
  std::vector<Visitor> visitors_;  ///< at any time
};

}  // namespace looplab
