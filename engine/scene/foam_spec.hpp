// Foam as it was authored, and the request that changes it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/vec2.hpp"
#include "engine/settings/choices.hpp"

namespace looplab {

class Json;

enum class FoamTool : std::uint8_t { spray, dig, smooth };
enum class Team : std::uint8_t { a, b };

/// One stroke of a round brush, and the smoothing that follows it.
struct FoamEdit {
  static constexpr int widest_kernel = 32;

  FoamTool tool = FoamTool::spray;
  Team team = Team::a;
  Vec2 from;
  Vec2 to;
  float radius = 1;
  KernelShape kernel = KernelShape::bell;
  int kernel_radius = 16;  ///< in cells

  /// With every number finite and within what a file may hold.
  FoamEdit tamed() const;
  friend bool operator==(const FoamEdit&, const FoamEdit&) = default;
};

struct FoamSpec {
  static constexpr int most_cells_across = 4000;
  static constexpr std::size_t most_strokes = 50'000;

  float cell = 0.02F;             ///< its side, in metres
  int unattended_casters = 0;     ///< the `casters` of a run with no window
  std::vector<FoamEdit> strokes;  ///< they make the foam that the scene starts with

  friend bool operator==(const FoamSpec&, const FoamSpec&) = default;
};

// These throw `bad_file`.
FoamEdit read_foam_edit(const Json& object);
FoamSpec read_foam(const Json& object, Vec2 bounds_size);

std::string foam_edit_json(const FoamEdit& edit);

}  // namespace looplab
