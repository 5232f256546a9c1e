// The physics engines of this build, and what each can do. Any thread may ask.
#pragma once

#include <array>
#include <limits>
#include <string>
#include <string_view>

#include "engine/settings/choices.hpp"

namespace looplab {

struct Settings;

inline constexpr std::string_view speed_limit_notice =
    "Box2D slowed some bodies down: it moves none more than 2 m in one step.";

/// Each back end states its own.
struct EngineAbout {
  static constexpr float unlimited = std::numeric_limits<float>::infinity();

  std::string_view name;
  std::string_view version;

  // Why it lacks each of these, worded to follow "as". Empty if it has it.
  std::string_view no_continuous_collision;
  std::string_view no_solver_threads;
  std::string_view no_position_iterations;

  // Beyond these it slows a body down, and the notices say so.
  float longest_move_m = unlimited;  ///< in one step
  float top_speed_m_s = unlimited;
  float longest_turn = unlimited;  ///< in one step
  std::string_view speed_notice;
  std::string_view spin_notice;

  /// Why the engine lacks that, worded to follow "as". Empty if it has it.
  std::string_view lack_of(EngineFeature feature) const;
  /// "Box2D 2.4.1".
  std::string title() const;
};

inline constexpr std::array all_engines{EngineKind::box2d, EngineKind::chipmunk};

const EngineAbout& about(EngineKind engine);

/// What a world's back end is made from. To change either is to make a new one.
struct EngineChoice {
  EngineKind kind = EngineKind::box2d;
  int threads = 1;

  friend bool operator==(EngineChoice, EngineChoice) = default;
};

/// With one thread if that engine can use no more.
EngineChoice engine_chosen_by(const Settings& settings);

}  // namespace looplab
