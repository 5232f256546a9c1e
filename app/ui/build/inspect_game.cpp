// inspect_game and binding_fields

#include "app/ui/build/inspector.hpp"
#include "app/ui/kit/widgets.hpp"

namespace looplab {
namespace {

std::optional<Layers> layer_buttons(Form& form, Layers layers) {
  Ui& ui = form.ui;
  Rect row = form.stack.row(ui.control(24), ui.px(6));
  ui.tooltip(row,
             "Two bodies collide, and a sensor notices a body, only if they share a layer. The "
             "walls stop all.");
  const Rect all = row.cut_right(ui.px(200));
  ui.text(row, "Layers");
  std::optional<Layers> changed;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Text number("{}", i + 1);
    if (chip(ui, all.column(i, layers.size(), ui.px(3)), "layer", number, layers[i]))
      changed = Layers(layers).flip(i);
  }
  return changed;
}

void camera_fields(Form& form, Editor& editor, int id) {
  const std::optional<CameraSpec> now = editor.scene().camera;
  const auto set = [&](std::optional<CameraSpec> camera) {
    editor.change("change the camera", [&](Scene& scene) { scene.camera = camera; });
  };
  const bool follows = now && now->follow == id;
  if (form.flag({"Camera follows", {}, "Keep this body in view. On this page, only while playing."},
                follows))
    set(follows ? std::nullopt : std::optional(CameraSpec{id, now.value_or(CameraSpec{}).height}));
  if (!follows) return;
  if (const auto height = form.number(
          {"View height", "m", "How much of the world it shows.", {1, 2000}}, now->height))
    set(CameraSpec{id, *height});
}

std::optional<SensorSpec> sensor_fields(Form& form, const SensorSpec& now) {
  SensorSpec sensor = now;
  take(form.text({"Counts as", {}, "A name under which its entries are shown over the scene."},
                 now.name),
       sensor.name);
  take(form.number({"Points", {}, "Added to the score for each entry.", {-1e6, 1e6}},
                   static_cast<float>(now.points), true),
       sensor.points);
  take(form.flag({"Sends back",
                  {},
                  "Put a body that enters back at its start, with all that is joined to it."},
                 now.returns),
       sensor.returns);
  take(form.flag({"Only once", {}, "Vanish at the first entry, like a coin."}, now.once),
       sensor.once);
  return sensor != now ? std::optional(sensor) : std::nullopt;
}

std::optional<ThrusterSpec> thruster_fields(Form& form, const ThrusterSpec& now) {
  ThrusterSpec thruster = now;
  take(form.choice({"Acts as",
                    {},
                    "A push lasts while its key is held. A kick acts once for each press, and a "
                    "jump only from the ground."},
                   translated(thruster_kind_names), static_cast<std::size_t>(now.kind)),
       thruster.kind);
  const bool pushes = now.kind == ThrusterKind::push;
  take(binding_fields(form, now.binding, pushes), thruster.binding);
  if (pushes)
    take(form.number({"Force", "N", "The most that it pushes with.", {0, 1e7}}, now.strength),
         thruster.strength);
  take(form.number({"Speed",
                    "m/s",
                    "A push goes no faster than this, a kick adds it, and a jump starts with it.",
                    {0, 1000}},
                   now.speed),
       thruster.speed);
  if (const auto degrees =
          form.number({"Direction", "°", "Counter-clockwise from the right.", {-3600, 3600}},
                      now.direction / degree))
    thruster.direction = *degrees * degree;
  take(form.flag({"Turns with the body", {}, "If not, its direction is fixed in the world."},
                 now.turns_with_body),
       thruster.turns_with_body);
  take(form.pair({"Place", "m", "Its x and y on the body.", {-4000, 4000}}, now.anchor),
       thruster.anchor);
  return thruster != now ? std::optional(thruster) : std::nullopt;
}

/// A numbered button for each thruster, and those that add and remove one.
void choose_thruster(Form& form, Editor& editor, const BodySpec& now, std::size_t& shown) {
  Ui& ui = form.ui;
  Rect row = form.stack.row(ui.control(24), ui.px(6));
  const std::size_t count = now.thrusters.size();
  if (count > 0 &&
      remove_button(ui, row.cut_right(ui.px(24), ui.px(3)), "thruster", "Remove this thruster.")) {
    editor.change("remove a thruster", [&](Scene& scene) {
      std::vector<ThrusterSpec>& thrusters = find_body(scene, now.id)->thrusters;
      thrusters.erase(thrusters.begin() + static_cast<std::ptrdiff_t>(shown));
    });
  }
  const Button add{.label = "Add",
                   .help = "Add a thruster that pushes up from the body's origin.",
                   .enabled = count < ThrusterSpec::most_on_a_body};
  if (button(ui, row.cut_right(button_width(ui, add), ui.px(6)), add)) {
    editor.change("add a thruster", [&](Scene& scene) {
      add_thruster(scene, *find_body(scene, now.id), {}, 90 * degree - now.pose.angle);
    });
  }
  ui.flow(row, "Thrusters", TextStyle::strong, palette::text);
  for (std::size_t i = 0; i < count; ++i) {
    const Rect cell = row.column(i, std::max<std::size_t>(count, 4), ui.px(2));
    if (chip(ui, cell, "thruster", Text("{}", i + 1), i == shown)) shown = i;
  }
}

}  // namespace

std::optional<Binding> binding_fields(Form& form, const Binding& now, bool is_held) {
  Binding binding = now;
  if (take(form.inputs({"Forward",
                        {},
                        "What drives it. With nothing bound, a motor or a push is always on."},
                       now.forward),
           binding.forward))
    binding.back &= ~binding.forward;
  if (take(form.inputs({"Backward", {}, "What drives it the other way."}, now.back), binding.back))
    binding.forward &= ~binding.back;
  if (is_held && now.bound()) {
    take(form.choice({"When released",
                      {},
                      "It can run free, hold still, or run backward, as a flipper does."},
                     translated(when_released_names), static_cast<std::size_t>(now.released)),
         binding.released);
  }
  return binding != now ? std::optional(binding) : std::nullopt;
}

void inspect_game(Form& form, Editor& editor, ShownThruster& shown) {
  const BodySpec now = *find_body(editor.scene(), *editor.selection.bodies.begin());
  const std::size_t count = editor.selection.bodies.size();
  form.stack.heading(count == 1 ? Text("Body {}", now.id) : Text("{} bodies", count));
  set_on_selection(editor, layer_buttons(form, now.layers),
                   [](BodySpec& b, Layers v) { b.layers = v; });
  if (count == 1) camera_fields(form, editor, now.id);
  set_on_selection(
      editor,
      form.flag({"Sensor", {}, "It stops nothing, and notices each body that enters it."},
                now.sensor.has_value()),
      [](BodySpec& b, bool v) {
        b.sensor = v ? std::optional(b.sensor.value_or(counting_sensor())) : std::nullopt;
      });
  if (now.sensor) {
    set_on_selection(editor, sensor_fields(form, *now.sensor),
                     [was = *now.sensor](BodySpec& b, const SensorSpec& v) {
                       if (!b.sensor) return;
                       // The other selected sensors keep what was not changed.
                       if (v.name != was.name) b.sensor->name = v.name;
                       if (v.points != was.points) b.sensor->points = v.points;
                       if (v.returns != was.returns) b.sensor->returns = v.returns;
                       if (v.once != was.once) b.sensor->once = v.once;
                     });
  }
  if (count > 1 || (now.type != BodyType::dynamic && now.thrusters.empty())) return;

  // One that has just been added, or else the last.
  if (shown.body != now.id || shown.count != now.thrusters.size())
    shown = {now.id, now.thrusters.size(), std::max<std::size_t>(now.thrusters.size(), 1) - 1};
  form.stack.divider();
  const std::size_t index = shown.index;
  choose_thruster(form, editor, now, shown.index);
  if (now.thrusters.empty()) return;
  set_on_selection(editor, thruster_fields(form, now.thrusters[index]),
                   [index](BodySpec& b, const ThrusterSpec& v) {
                     if (index < b.thrusters.size()) b.thrusters[index] = v;
                   });
}

}  // namespace looplab
