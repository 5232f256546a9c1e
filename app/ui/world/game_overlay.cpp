#include "app/ui/world/game_overlay.hpp"

#include "engine/core/wording.hpp"
#include "engine/scene/scene_edits.hpp"

namespace looplab {
namespace {

/// A nozzle that points the way it pushes, with a flame behind it while it is on.
void draw_thruster(const Ui& ui, const ThrusterSpec& thruster, Pose pose, const InputSet& held,
                   const Projection& projection) {
  const Vec2 at = projection.to_window(pose.to_world(thruster.anchor));
  const Vec2 heading = thruster.heading(pose.angle);
  const Vec2 ahead =
      Vec2{heading.x, -heading.y} * std::clamp(0.16F * projection.scale, ui.px(3), ui.px(7));
  const Vec2 side = rotate(ahead, {0, 0.75F});
  const Binding& binding = thruster.binding;
  const bool always = !binding.bound() && thruster.kind == ThrusterKind::push;
  const bool forward = always || (binding.forward & held).any();
  if (forward != (binding.back & held).any()) {
    const Vec2 behind = ahead * (forward ? -1.0F : 1.0F);
    ui.canvas().AddTriangleFilled(at + behind + side, at + behind * 4.5F, at + behind - side,
                                  palette::simulator);
  }
  ui.canvas().AddTriangleFilled(at + ahead, at - ahead + side, at - ahead - side, palette::accent);
}

struct NamedCount {
  std::string_view name;
  std::int64_t entries = 0;
};

}  // namespace

std::optional<Shot> shot_of(const Picture& picture) {
  const Snapshot& snapshot = *picture.snapshot;
  const Scene& scene = *snapshot.geometry->scene;
  if (!scene.camera) return std::nullopt;
  const auto form = find_body(scene, scene.camera->follow) - scene.bodies.data();
  const auto body = std::ranges::find(snapshot.bodies, form, &BodyView::form);
  if (body == snapshot.bodies.end()) return std::nullopt;
  return Shot{picture.pose_of(*body).position, scene.camera->height};
}

void draw_thrusters(const Ui& ui, const Picture& picture, const Projection& projection) {
  constexpr int most = 2000;
  const Snapshot& snapshot = *picture.snapshot;
  const std::vector<BodySpec>& specs = snapshot.geometry->scene->bodies;
  if (specs.empty()) return;
  int drawn = 0;
  for (const BodyView& body : snapshot.bodies) {
    if (body.form >= specs.size()) continue;
    for (const ThrusterSpec& thruster : specs[body.form].thrusters) {
      if (++drawn > most) return;
      draw_thruster(ui, thruster, picture.pose_of(body), snapshot.held, projection);
    }
  }
}

void draw_scoreboard(Ui& ui, const Snapshot& snapshot, Rect viewport) {
  std::array<NamedCount, 6> tallies{};
  std::size_t count = 0;
  bool scores = false;
  for (const auto& [body, entries] : snapshot.sensors) {
    const std::optional<SensorSpec>& sensor = snapshot.geometry->scene->bodies[body].sensor;
    if (!sensor) continue;
    scores = scores || sensor->points != 0;
    const auto known = std::span(tallies).first(count);
    const auto place = static_cast<std::size_t>(
        std::ranges::find(known, sensor->name, &NamedCount::name) - known.begin());
    if (sensor->name.empty() || place == tallies.size()) continue;
    count = std::max(count, place + 1);
    tallies.at(place) = {sensor->name, tallies.at(place).entries + entries};
  }
  if (!scores && count == 0) return;

  // A built-in game's names are in the catalogue, and any other is shown as it is.
  const auto named = std::span(tallies).first(count);
  float names_width = scores ? ui.text_width("Score", TextStyle::small) : 0;
  for (const NamedCount& tally : named)
    names_width = std::max(names_width, ui.text_width(translated(tally.name), TextStyle::small));
  const std::string score = with_thousands(snapshot.census.score);
  const float width = std::min(names_width, ui.px(160)) + 3 * ui.gap() +
                      std::max(ui.text_width(verbatim(score), TextStyle::title), ui.px(36));
  const float score_height = scores ? ui.px(26) : 0;
  Rect card = viewport.inset(ui.gap()).cut_left(width).cut_top(
      score_height + ui.px(19) * static_cast<float>(count) + ui.gap());
  ui.rounded(card, faded(palette::card, 0.9F));
  card = card.inset(ui.gap(), ui.tight());
  const auto line = [&](Rect row, TextView name, const std::string& digits, TextStyle style) {
    ui.flow(row, verbatim(digits), style, palette::text, Align::right);
    ui.text(row, name, TextStyle::small, palette::muted);
    if (ui.landmarks.wanted()) ui.landmarks.state("tally " + printable(name.english()), digits);
  };
  if (scores) line(card.cut_top(score_height), "Score", score, TextStyle::title);
  for (const auto& [name, entries] : named)
    line(card.cut_top(ui.px(19)), translated(name), with_thousands(entries), TextStyle::strong);
}

}  // namespace looplab
