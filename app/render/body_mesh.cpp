#include "app/render/body_mesh.hpp"

namespace looplab {
namespace {

/// Filled or hollow as well as green or grey, so that colour is not the only signal.
Colour colour_of(BodyLook look) {
  if (look == BodyLook::touched) return faded(palette::touched, 0.72F);
  return look == BodyLook::untouched ? faded(palette::untouched, 0.1F) : faded(palette::wall, 0.5F);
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
      form.outlines.push_back({middle, std::move(spokes), -distance_outside(shape, middle)});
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
      add(outline, position, turn, projection.scale, colour.value_or(colour_of(body.look)));
    }
  }
}

void BodyMesh::add(const Outline& outline, Vec2 position, Vec2 turn, float scale, Colour colour) {
  const std::size_t corners = outline.spokes.size();
  if (vertex_count_ + corners + 1 > vertices_.size()) {
    vertices_.resize(2 * (vertex_count_ + corners + 1));
    indices_.resize(3 * vertices_.size());
  }
  const auto place = [turn](Vec2 local, float factor) {
    const Vec2 turned = rotate(local, turn) * factor;
    return Vec2{turned.x, -turned.y};
  };
  // The shader fades the outermost pixel, so grow by half of one; but not along a thin plank.
  const float grown =
      scale + std::min(0.5F / outline.inradius, 0.5F / length(outline.spokes[0]) * 3);
  const Vec2 middle = position + place(outline.middle, scale);

  const auto hub = static_cast<std::uint32_t>(vertex_count_);
  vertices_[vertex_count_++] = {middle, 1, colour};
  auto previous = static_cast<std::uint32_t>(hub + corners);
  for (const Vec2 spoke : outline.spokes) {
    const auto corner = static_cast<std::uint32_t>(vertex_count_);
    vertices_[vertex_count_++] = {middle + place(spoke, grown), 0, colour};
    indices_[index_count_++] = hub;
    indices_[index_count_++] = previous;
    indices_[index_count_++] = corner;
    previous = corner;
  }
}

}  // namespace looplab
