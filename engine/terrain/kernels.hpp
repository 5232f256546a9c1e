// The per-cell work of each phase, for one tile. A kernel writes only its own tile, and reads a
// halo around it only from planes that its phase does not write. So any threads may take the tiles
// of one phase in any order, with the same result.
#pragma once

#include "engine/terrain/field.hpp"
#include "engine/terrain/stroke.hpp"

namespace looplab {

inline constexpr int widest_tile = 512;

/// Adds or takes away foam under the brush; spraying also claims it for the team.
void paint(Field& field, const FoamStroke& stroke, Area tile);
/// From `amount` to `half_smoothed`.
void smooth_rows(Field& field, const FoamStroke& stroke, Area tile);
/// From `half_smoothed` back to `amount`, fading out towards the stroke's reach.
void smooth_columns(Field& field, const FoamStroke& stroke, Area tile);
void detect_edges(Field& field, Area tile);
void compute_normals(Field& field, Area tile);

}  // namespace looplab
