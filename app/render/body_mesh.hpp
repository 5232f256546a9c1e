// Turns pictures into one list of triangles, so that any number of bodies is one draw call.
// It makes no OpenGL calls.
#pragma once

#include <span>
#include <vector>

#include "app/render/camera.hpp"
#include "app/render/palette.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

/// Each shape is a fan around its middle. The shader makes outlines and smooth edges from `depth`.
struct BodyVertex {
  Vec2 position;  ///< in window units
  float depth;    ///< 1 in the middle of the shape, 0 on its rim
  Colour colour;  ///< its alpha is that of the inside; the outline is opaque
};

class BodyMesh {
 public:
  /// Replaces the mesh with the bodies that are in view; with `ghost`, over their true poses.
  void build(const Picture& picture, const Projection& projection, bool ghost = false);

  std::span<const BodyVertex> vertices() const { return {vertices_.data(), vertex_count_}; }
  std::span<const std::uint32_t> indices() const { return {indices_.data(), index_count_}; }

 private:
  struct Outline {
    Vec2 middle;
    std::vector<Vec2> spokes;  ///< from the middle to each corner
    float inradius;
    float half_pixel = 0;  ///< added to the scale, it moves each edge out by half a unit
    /// Only for a shape that is too long for a fan: at each corner, the move that takes both of its
    /// edges inward by 1.
    std::vector<Vec2> mitres;
  };
  struct Form {
    std::vector<Outline> outlines;
    float reach = 0;
    std::size_t most_vertices = 0;
    std::optional<Colour> colour;  ///< if the scene gives one
  };

  void use(const std::shared_ptr<const Geometry>& geometry);
  void add_bodies(const Picture& picture, const Projection& projection,
                  std::optional<Colour> colour);
  /// Where the next shape goes. Held in a local, it stays in registers while the lists are written.
  struct Pen {
    void add_fan(const Outline& outline, Vec2 position, Vec2 turn, float scale, Colour colour);
    void add_plank(const Outline& outline, Vec2 position, Vec2 turn, float scale, Colour colour);

    BodyVertex* vertices;
    std::uint32_t* indices;
    std::uint32_t vertex_count;
    std::size_t index_count;
  };

  std::shared_ptr<const Geometry> geometry_;
  std::vector<Form> forms_;
  // These only grow, so that a steady frame neither allocates nor clears memory.
  std::vector<Vec2> positions_;
  std::vector<float> angles_;
  std::vector<Vec2> turns_;
  std::vector<BodyVertex> vertices_;
  std::vector<std::uint32_t> indices_;
  std::size_t vertex_count_ = 0;
  std::size_t index_count_ = 0;
};

}  // namespace looplab
