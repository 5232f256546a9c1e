#include "app/render/body_mesh.hpp"
#include <array>
#include <numbers>

namespace looplab {
namespace {

/// Filled or hollow as well as green or grey, so that colour is not the only signal.
Colour colour_of(BodyLook look) {
  if (look == BodyLook::touched) return faded(palette::touched, 0.72F);
  return look == BodyLook::untouched ? faded(palette::untouched, 0.1F) : faded(palette::wall, 0.5F);
}

/// A sensor is a faint area, unless it is something to collect.
std::optional<Colour> own_colour(const BodySpec& body) {
  constexpr std::uint32_t sensors_blue = 0x4FA8C0;
  if (body.sensor)
    return faded(rgb(body.colour.value_or(sensors_blue)), body.sensor->once ? 0.8F : 0.14F);
  return body.colour ? std::optional(faded(rgb(*body.colour), 0.6F)) : std::nullopt;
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

/// Like `direction`, to within 1e-6. Unlike a call of the C library, a loop of it vectorises.
inline Vec2 quick_direction(float angle) {
  // Whole half turns only change the sign, and series converge quickly for what is left.
  const double halves = angle * std::numbers::inv_pi;
  const auto whole = static_cast<int>(halves + std::copysign(0.5, halves));
  const auto x = static_cast<float>((halves - whole) * std::numbers::pi);
  const float q = x * x;
  const float cosine =
      1 + q * (-1.0F / 2 +
               q * (1.0F / 24 + q * (-1.0F / 720 + q * (1.0F / 40'320 - q * (1.0F / 3'628'800)))));
  const float sine =
      x + x * q *
              (-1.0F / 6 + q * (1.0F / 120 + q * (-1.0F / 5040 +
                                                  q * (1.0F / 362'880 - q * (1.0F / 39'916'800)))));
  return Vec2{cosine, sine} * static_cast<float>(1 - 2 * (whole & 1));
}

/// From a body's frame, y up, to the window's, y down.
Vec2 place(Vec2 local, Vec2 turn, float scale) {
  const Vec2 scaled = turn * scale;
  return Vec2{scaled.x, -scaled.y} * local.x + Vec2{-scaled.y, -scaled.x} * local.y;
}

}  // namespace

void BodyMesh::use(const std::shared_ptr<const Geometry>& geometry) {
  geometry_ = geometry;
  forms_.clear();
  for (const std::vector<Shape>& shapes : geometry->forms) {
    Form& form = forms_.emplace_back();
    if (const std::size_t index = forms_.size() - 1;
        geometry->scene && index < geometry->scene->bodies.size()) {
      form.colour = own_colour(geometry->scene->bodies[index]);
    }
    for (const Shape& shape : shapes) {
      std::vector<Vec2> spokes = corners_of(shape);
      Vec2 middle;
      for (const Vec2 corner : spokes)
        middle = middle + corner * (1.0F / static_cast<float>(spokes.size()));
      for (Vec2& spoke : spokes) spoke = spoke - middle;
      Outline& outline =
          form.outlines.emplace_back(Outline{middle, spokes, -distance_outside(shape, middle)});
      outline.half_pixel = 0.5F / outline.inradius;
      form.most_vertices += 2 * spokes.size();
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
  const std::array looks{colour_of(BodyLook::untouched), colour_of(BodyLook::touched),
                         colour_of(BodyLook::scenery)};
  const Colour ground = palette::stage;
  const Projection view = projection;
  const std::span<const BodyView> bodies = picture.snapshot->bodies;
  positions_.resize(bodies.size());
  angles_.resize(bodies.size());
  turns_.resize(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Pose pose = picture.pose_of(bodies[i]);
    positions_[i] = view.to_window(pose.position);
    angles_[i] = pose.angle;
  }
  std::ranges::transform(angles_, turns_.begin(),
                         [](float angle) { return quick_direction(angle); });

  Pen pen{vertices_.data(), indices_.data(), static_cast<std::uint32_t>(vertex_count_),
          index_count_};
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const BodyView& body = bodies[i];
    const Vec2 position = positions_[i];
    const Form& form = forms_[body.form];
    if (!view.viewport.inset(-form.reach * view.scale).contains(position)) continue;
    if (const std::size_t needed = pen.vertex_count + form.most_vertices;
        needed > vertices_.size()) {
      vertices_.resize(2 * needed);
      indices_.resize(6 * vertices_.size());
      pen.vertices = vertices_.data();
      pen.indices = indices_.data();
    }
    const Vec2 turn = turns_[i];
    const Colour own = form.colour.value_or(looks[static_cast<std::size_t>(body.look)]);
    const Colour ink = colour.value_or(body.asleep ? midway(own, ground) : own);
    for (const Outline& outline : form.outlines) {
      if (outline.mitres.empty()) {
        pen.add_fan(outline, position, turn, view.scale, ink);
      } else {
        pen.add_plank(outline, position, turn, view.scale, ink);
      }
    }
  }
  vertex_count_ = pen.vertex_count;
  index_count_ = pen.index_count;
}

// A fan's slivers would give a long shape a patchy rim, so it gets a band along each edge instead.
inline void BodyMesh::Pen::add_plank(const Outline& outline, Vec2 position, Vec2 turn, float scale,
                                     Colour colour) {
  const auto corners = static_cast<std::uint32_t>(outline.spokes.size());
  const std::uint32_t first = vertex_count;
  const float band = std::min(outline.inradius * scale, 3.0F);
  for (std::uint32_t i = 0; i < corners; ++i) {
    const Vec2 corner = position + place(outline.middle + outline.spokes[i], turn, scale);
    vertices[vertex_count++] = {corner + place(outline.mitres[i], turn, -0.5F), 0, colour};
    vertices[vertex_count++] = {corner + place(outline.mitres[i], turn, band), 1, colour};

    const std::uint32_t rim = first + 2 * i;
    const std::uint32_t next = first + 2 * ((i + 1) % corners);
    for (const std::uint32_t index :
         {rim, next, next + 1, rim, next + 1, rim + 1, first + 1, rim + 1, next + 1}) {
      indices[index_count++] = index;
    }
  }
}

inline void BodyMesh::Pen::add_fan(const Outline& outline, Vec2 position, Vec2 turn, float scale,
                                   Colour colour) {
  const float grown = scale + outline.half_pixel;  // the shader fades the outermost pixel
  const Vec2 middle = position + place(outline.middle, turn, scale);
  const std::uint32_t hub = vertex_count;
  vertices[vertex_count++] = {middle, 1, colour};
  auto previous = static_cast<std::uint32_t>(hub + outline.spokes.size());
  for (const Vec2 spoke : outline.spokes) {
    indices[index_count++] = hub;
    indices[index_count++] = previous;
    indices[index_count++] = previous = vertex_count;
    vertices[vertex_count++] = {middle + place(spoke, turn, grown), 0, colour};
  }
}

}  // namespace looplab
