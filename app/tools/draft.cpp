#include "app/tools/draft.hpp"

#include "engine/sim/arena.hpp"

namespace looplab {

Picture DraftPicture::of(const Picture& live, const Draft* draft) {
  if (draft == nullptr || live.snapshot->geometry->scene != draft->before) return live;
  std::shared_ptr<const Geometry> geometry = snapshot_.geometry;
  if (!geometry || geometry->scene != draft->after) {
    Geometry made = geometry_of(*draft->after);
    made.scene = draft->after;
    geometry = std::make_shared<const Geometry>(std::move(made));
  }
  snapshot_ = *live.snapshot;
  snapshot_.geometry = std::move(geometry);
  snapshot_.forces.clear();

  const std::vector<BodySpec>& specs = draft->after->bodies;
  const std::size_t old_count = draft->before->bodies.size();
  for (BodyView& body : snapshot_.bodies) {
    if (body.form >= old_count) body.form += static_cast<std::uint16_t>(specs.size() - old_count);
  }
  for (std::size_t form = old_count; form < specs.size(); ++form) {
    const bool moves = specs[form].type == BodyType::dynamic;
    snapshot_.bodies.push_back({.form = static_cast<std::uint16_t>(form),
                                .look = moves ? BodyLook::untouched : BodyLook::scenery});
  }
  for (BodyView& body : snapshot_.bodies) {
    if (body.form < specs.size() && draft->held.contains(specs[body.form].id))
      body.previous = body.pose = specs[body.form].pose;
  }
  Picture drafted{&snapshot_, live.blend};
  drafted.camera = live.camera;
  return drafted;
}

}  // namespace looplab
