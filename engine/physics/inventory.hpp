// A world's bodies and joints by their ids, with all that it takes to build them again in another
// engine. Private to engine/physics.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/physics/backend.hpp"

namespace looplab::physics {

struct Inventory {
  struct Joint {
    JointSpec spec;
    BodyId body;
    BodyId base;               ///< no id for the world
    float solved_for_s = 0;    ///< the length of the last step in which it was awake
    std::uint64_t serial = 0;  ///< counts up as joints are added
  };

  struct JointsOfBody {
    /// By serial, as the order in which they were added decides results.
    std::map<std::uint64_t, int> ids;
    int running_motors = 0;
  };

  /// Its place in the lists of bodies. None if it is gone.
  std::optional<std::size_t> place_of(BodyId id) const {
    if (id.index >= slots_.size() || slots_[id.index].generation != id.generation) return {};
    const std::size_t at = slots_[id.index].at;
    if (at >= bodies.size() || bodies[at].id != id) return {};
    return at;
  }
  /// For an end of a joint: `the_world` if there is no id.
  const Body& end(BodyId id) const;

  /// At the end of the lists, with only its id and pose filled in.
  Body& add(const BodySpec& spec);
  /// It has no joints. The last body takes its place.
  void remove(std::size_t at);

  /// No other joint has its id.
  void add(const Joint& joint);
  /// False if there is none with that id.
  bool remove_joint(int id);
  /// Those of `ids` that are out of place, and every joint that moving their bodies would disturb.
  std::vector<int> joints_to_close(std::span<const int> ids) const;

  // Packed side by side, so that a pass over all bodies reads memory in order.
  std::vector<Body> bodies;
  std::vector<BodySpec> specs;  ///< their poses and velocities are stale
  std::vector<JointsOfBody> joints_of;
  std::vector<float> solved_for_s;  ///< as for a joint; 0 if the world was edited since

  std::map<int, Joint> joints;

 private:
  struct Slot {
    std::uint32_t generation = 1;
    std::uint32_t at = 0;
  };

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_slots_;
  std::uint64_t joints_added_ = 0;
};

}  // namespace looplab::physics
