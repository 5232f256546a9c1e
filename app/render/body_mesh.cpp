#include "app/render/body_mesh.hpp"

namespace looplab {
namespace {

/// Filled or hollow as well as green or grey, so that colour is not the only signal.
Colour colour_of(BodyLook look) {
  if (look == BodyLook::touched) return faded(palette::touched, 0.72F);
  return look == BodyLook::untouched ? faded(palette::untouched, 0.1F) : faded(palette::wall, 0.5F);
}

std::vector<Vec2> mitres_of(const std::vector<Vec2>& corners) {
  const auto inward = [&](std::size_t edge) {
    const Vec2 along = corners[(edge + 1) % corners.size()] - corners[edge];
    return Vec2{-along.y, along.x} * (1 / length(along));
  };
  std::vector<Vec2> mitres(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 a = inward((i + corners.size() - 1) % corners.size());
    const Vec2 b = inward(i);
    mitres[i] = (a + b) * (1 / std::max(1 + dot(a, b), 0.02F));  // no long spike at a sharp tip
  }
  return mitres;
}

/// From a body's frame, y up, to the window's, y down.
Vec2 place(Vec2 local, Vec2 turn, float scale) {
  const Vec2 turned = rotate(local, turn) * scale;
  return {turned.x, -turned.y};
}

}  // namespace

void BodyMesh::use(const std::shared_ptr<const Geometry>& geometry) {
  geometry_ = geometry;
  forms_.clear();
  for (const std::vector<Shape>& shapes : geometry->forms) {
    Form& form = forms_.emplace_back();
    for (const Shape& shape : shapes) {
      std::vector<Vec2> spokes = corners_of(shape);
      Vec2 middle;
      for (const Vec2 corner : spokes)
        middle = middle + corner * (1.0F / static_cast<float>(spokes.size()));
      for (Vec2& spoke : spokes) spoke = spoke - middle;
      Outline& outline =
          form.outlines.emplace_back(Outline{middle, spokes, -distance_outside(shape, middle)});
      const auto far = [&](Vec2 spoke) { return length(spoke) > 3 * outline.inradius; };
      if (std::ranges::any_of(spokes, far)) outline.mitres = mitres_of(spokes);
      form.reach = std::max(form.reach, reach(shape));
    }
  }
}

void BodyMesh::build(const Picture& picture, const Projection& projection, bool ghost) {
  const Snapshot& snapshot = *picture.snapshot;
  if (snapshot.geometry != geometry_) use(snapshot.geometry);
  vertex_count_ = 0;
  index_count_ = 0;
  if (ghost) add_bodies({&snapshot}, projection, faded(palette::simulator, 0));
  add_bodies(picture, projection, std::nullopt);
}

void BodyMesh::add_bodies(const Picture& picture, const Projection& projection,
                          std::optional<Colour> colour) {
  for (const BodyView& body : picture.snapshot->bodies) {
    const Pose pose = picture.pose_of(body);
    const Vec2 position = projection.to_window(pose.position);
    const Form& form = forms_[body.form];
    if (!projection.viewport.inset(-form.reach * projection.scale).contains(position)) continue;
    const Vec2 turn = direction(pose.angle);
    for (const Outline& outline : form.outlines) {
      const Colour ink = colour.value_or(colour_of(body.look));
      if (outline.mitres.empty()) {
        add(outline, position, turn, projection.scale, ink);
      } else {
        add_plank(outline, position, turn, projection.scale, ink);
      }
    }
  }
}

void BodyMesh::make_room(std::size_t vertices) {
  if (vertex_count_ + vertices <= vertices_.size()) return;
  vertices_.resize(2 * (vertex_count_ + vertices));
  indices_.resize(6 * vertices_.size());
}

// A fan's slivers would give a long shape a patchy rim, so it gets a band along each edge instead.
void BodyMesh::add_plank(const Outline& outline, Vec2 position, Vec2 turn, float scale,
                         Colour colour) {
  const auto corners = static_cast<std::uint32_t>(outline.spokes.size());
  make_room(std::size_t{2} * corners);
  const auto first = static_cast<std::uint32_t>(vertex_count_);
  const float band = std::min(outline.inradius * scale, 3.0F);
  for (std::uint32_t i = 0; i < corners; ++i) {
    const Vec2 corner = position + place(outline.middle + outline.spokes[i], turn, scale);
    vertices_[vertex_count_++] = {corner + place(outline.mitres[i], turn, -0.5F), 0, colour};
    vertices_[vertex_count_++] = {corner + place(outline.mitres[i], turn, band), 1, colour};

    const std::uint32_t rim = first + 2 * i;
    const std::uint32_t next = first + 2 * ((i + 1) % corners);
    for (const std::uint32_t index :
         {rim, next, next + 1, rim, next + 1, rim + 1, first + 1, rim + 1, next + 1}) {
      indices_[index_count_++] = index;
    }
  }
}

void BodyMesh::add(const Outline& outline, Vec2 position, Vec2 turn, float scale, Colour colour) {
  const std::size_t corners = outline.spokes.size();
  make_room(corners + 1);
  const float grown = scale + 0.5F / outline.inradius;  // the shader fades the outermost pixel
  const Vec2 middle = position + place(outline.middle, turn, scale);

  const auto hub = static_cast<std::uint32_t>(vertex_count_);
  vertices_[vertex_count_++] = {middle, 1, colour};
  auto previous = static_cast<std::uint32_t>(hub + corners);
  for (const Vec2 spoke : outline.spokes) {
    const auto corner = static_cast<std::uint32_t>(vertex_count_);
    vertices_[vertex_count_++] = {middle + place(spoke, turn, grown), 0, colour};
    indices_[index_count_++] = hub;
    indices_[index_count_++] = previous;
    indices_[index_count_++] = corner;
    previous = corner;
  }
}

}  // namespace looplab
