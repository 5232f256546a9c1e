// From detected edges to colliders: marching squares in each patch, then one pass that joins the
// pieces across the seams.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/terrain/field.hpp"
#include "engine/terrain/terrain.hpp"

namespace looplab {

/// No collider is shorter. Box2D needs more than 5 mm.
inline constexpr float shortest_edge_m = 0.02F;
/// How far a collider may stray from the true outline.
inline constexpr float outline_tolerance_m = 0.02F;

/// The part of an outline that lies in one patch.
struct Piece {
  // Each names the pair of cells between which the piece ends; the next piece starts there.
  std::uint32_t start = 0;
  std::uint32_t end = 0;
  std::vector<Vec2> points;
};

/// Simplified, in metres, with the foam on their left.
std::vector<Piece> trace_pieces(const Field& field, Area patch);

/// Takes the pieces of every patch, and gives the edges of every patch.
std::vector<Outline> join_pieces(std::span<const std::vector<Piece>> patches);

}  // namespace looplab
