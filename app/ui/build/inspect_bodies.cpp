// inspect_bodies

#include <algorithm>

#include "app/ui/build/inspector.hpp"
#include "app/ui/kit/widgets.hpp"

namespace looplab {
namespace {

constexpr Range speeds{-1000, 1000};

constexpr std::array<TextView, 7> material_names{"wood", "rubber",  "steel", "stone",
                                                 "ice",  "elastic", "custom"};
constexpr std::array<Material, 6> materials{{{0.6F, 0.5F, 0.2F},
                                             {1.1F, 1, 0.8F},
                                             {7.8F, 0.4F, 0.3F},
                                             {2.5F, 0.8F, 0.05F},
                                             {0.9F, 0.02F, 0.05F},
                                             {1, 0, 1, 0}}};

std::optional<std::optional<std::uint32_t>> swatches(Form& form,
                                                     std::optional<std::uint32_t> chosen) {
  Ui& ui = form.ui;
  Rect row = form.stack.row(ui.control(24), ui.px(6));
  ui.tooltip(row, "The first leaves it hollow until its first hit, and green after that.");
  const Rect all = row.cut_right(ui.px(200));
  ui.text(row, "Colour");
  std::optional<std::optional<std::uint32_t>> clicked;
  for (std::size_t i = 0; i <= body_colours.size(); ++i) {
    const auto colour = i > 0 ? std::optional(body_colours.at(i - 1)) : std::nullopt;
    const Rect cell = all.column(i, body_colours.size() + 1, ui.tight());
    ui.rounded(cell.inset(colour == chosen ? ui.tight() : 0),
               colour ? rgb(*colour) : palette::control);
    if (colour == chosen)
      ui.canvas().AddRect(cell.min, cell.max, palette::text, ui.px(5), 0, ui.px(2));
    if (ui.hit("colour", std::to_string(i), cell).clicked) clicked.emplace(colour);
  }
  return clicked;
}

void material_fields(Form& form, Editor& editor, const Material& now) {
  const std::size_t preset = std::ranges::find(materials, now) - materials.begin();
  set_on_selection(editor,
                   form.choice({"Material", {}, "A usual density, friction and restitution."},
                               material_names, preset),
                   [](BodySpec& b, std::size_t i) {
                     if (i < materials.size()) b.material = materials.at(i);
                   });
  set_on_selection(
      editor,
      form.number({"Density", "kg/m²", "Mass for each square metre.", {0.001, 100'000}},
                  now.density),
      [](BodySpec& b, float v) { b.material.density = v; });
  set_on_selection(
      editor,
      form.number({"Friction", {}, "0 slides for ever; 1 grips well.", {0, 100}}, now.friction),
      [](BodySpec& b, float v) { b.material.friction = v; });
  set_on_selection(editor,
                   form.number({"Restitution", {}, "0 does not bounce; 1 loses no speed.", {0, 1}},
                               now.restitution),
                   [](BodySpec& b, float v) { b.material.restitution = v; });
  set_on_selection(
      editor,
      form.number({"Restitution threshold",
                   "m/s",
                   "Slower impacts do not bounce; a contact takes the lower of its two.",
                   {0, 1000}},
                  now.restitution_threshold),
      [](BodySpec& b, float v) { b.material.restitution_threshold = v; });
}

void size_field(Form& form, Editor& editor, const BodySpec& now) {
  constexpr Range sizes{0.01, 2000};
  if (now.shapes.size() != 1) return;
  if (const Circle* circle = wheel_of(now)) {
    set_on_selection(editor, form.number({"Radius", "m", "Of the circle.", sizes}, circle->radius),
                     [](BodySpec& b, float v) { b.shapes = {Circle{v}}; });
  } else if (const auto size = box_size(now.shapes[0])) {
    set_on_selection(editor, form.pair({"Size", "m", "Its width and height.", sizes}, *size),
                     [](BodySpec& b, Vec2 v) { b.shapes = {make_box(v)}; });
  }
}

void emitter_fields(Form& form, Editor& editor, int id) {
  const TickerSpec* found = find_emitter(editor.scene(), id);
  if (found == nullptr) return;
  const TickerSpec ticker = *found;
  const auto& now = std::get<EmitterSpec>(ticker.behaviour);
  const auto change = [&](const auto& given, auto assign) {
    if (!given) return;
    editor.change("change the emitter", [&](Scene& scene) {
      TickerSpec& target = *find_emitter(scene, id);
      assign(target.state, std::get<EmitterSpec>(target.behaviour), *given);
    });
  };
  change(form.pair({"Shoots at", "m/s", "The velocity of each new ball.", speeds}, now.velocity),
         [](TickState&, EmitterSpec& e, Vec2 v) { e.velocity = v; });
  change(form.number({"Every", "s", "The time between two balls.", {0, longest_tick_interval_s}},
                     static_cast<float>(to_seconds(ticker.state.interval))),
         [](TickState& state, EmitterSpec&, float v) {
           state.interval = from_ms(std::round(v * 1000));
         });
  change(form.number({"Ball radius", "m", "Of each new ball.", {0.01, 10}}, now.radius),
         [](TickState&, EmitterSpec& e, float v) { e.radius = v; });
  change(form.number({"Most balls", {}, "Beyond this many, the oldest is taken back.", {1, 500}},
                     static_cast<float>(now.most), true),
         [](TickState&, EmitterSpec& e, float v) { e.most = static_cast<int>(v); });
}

}  // namespace

void inspect_bodies(Form& form, Editor& editor, const EngineAbout& engine) {
  const BodySpec now = *find_body(editor.scene(), *editor.selection.bodies.begin());
  const std::size_t count = editor.selection.bodies.size();
  form.stack.heading(count == 1 ? Text("Body {}", now.id) : Text("{} bodies", count));
  if (count == 1) emitter_fields(form, editor, now.id);
  set_on_selection(
      editor,
      form.choice({"Type",
                   {},
                   "A dynamic body obeys forces, a static one stays, and a kinematic one keeps its "
                   "velocity."},
                  translated(body_type_names), static_cast<std::size_t>(now.type)),
      [](BodySpec& b, std::size_t v) { b.type = static_cast<BodyType>(v); });
  material_fields(form, editor, now.material);
  set_on_selection(editor, swatches(form, now.colour),
                   [](BodySpec& b, std::optional<std::uint32_t> v) { b.colour = v; });
  if (count == 1) {
    size_field(form, editor, now);
    const auto place = [&](const RigidTransform& motion) {
      editor.change("move", [&](Scene& scene) {
        move_bodies(scene, with_joined(scene, {now.id}, true), motion);
      });
    };
    if (const auto to = form.pair({"Starts at",
                                   "m",
                                   "Its x and y after a reset; a change puts it there now.",
                                   {-2000, 2000}},
                                  now.pose.position))
      place({.shift = *to - now.pose.position});
    if (const auto to =
            form.number({"Angle", "°", "Counter-clockwise, after a reset.", {-3600, 3600}},
                        now.pose.angle / degree)) {
      const float turn = *to * degree - now.pose.angle;
      if (const auto swing = swing_of(editor.scene(), now.id)) {
        editor.change("rotate", [&](Scene& scene) { swing_bodies(scene, *swing, turn); });
      } else {
        place({now.pose.position, turn});
      }
    }
  }
  if (now.type == BodyType::fixed) return;
  set_on_selection(editor,
                   form.pair({"Velocity", "m/s",
                              "Its x and y after a reset; a change gives it that now.", speeds},
                             now.velocity),
                   [](BodySpec& b, Vec2 v) { b.velocity = v; });
  set_on_selection(
      editor, form.number({"Spin", "rad/s", "Counter-clockwise, after a reset.", speeds}, now.spin),
      [](BodySpec& b, float v) { b.spin = v; });
  set_on_selection(editor,
                   form.flag({"Bullet",
                              {},
                              "Continuous collision against moving bodies too, while that is on.",
                              {},
                              engine.no_continuous_collision},
                             now.bullet),
                   [](BodySpec& b, bool v) { b.bullet = v; });
}

}  // namespace looplab
