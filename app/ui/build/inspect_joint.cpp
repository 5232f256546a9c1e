// inspect_joint

#include "app/ui/build/inspector.hpp"

namespace looplab {

void inspect_joint(Form& form, Editor& editor) {
  const JointSpec now = *find_joint(editor.scene(), editor.selection.joint);
  const auto set = [&](const auto& given, auto assign) {
    if (given)
      editor.change("change the joint",
                    [&](Scene& scene) { assign(*find_joint(scene, now.id), *given); });
  };
  const TextView kind = translated(joint_kind_names.at(static_cast<std::size_t>(now.kind)));
  form.stack.heading(
      now.base != 0 ? Text("Joint {}: {}, body {} to body {}", now.id, kind, now.body, now.base)
                    : Text("Joint {}: {}, body {} to the world", now.id, kind, now.body));

  if (!now.rigid()) {
    set(form.number(
            {"Length", "m", "A spring's at rest, or the most that a rope allows.", {0.01, 8000}},
            now.length),
        [](JointSpec& j, float v) { j.length = v; });
  }
  if (now.kind == JointKind::spring) {
    set(form.number({"Stiffness", "N/m", "The force for each metre of stretch.", {0.001, 1e7}},
                    now.stiffness),
        [](JointSpec& j, float v) { j.stiffness = v; });
    set(form.number({"Damping", "N·s/m", "The force against each metre a second.", {0, 1e7}},
                    now.damping),
        [](JointSpec& j, float v) { j.damping = v; });
    set(form.flag({"Plain force",
                   {},
                   "Apply Hooke's law before each step. It keeps its energy at short steps and "
                   "blows up at long ones."},
                  now.plain_force),
        [](JointSpec& j, bool v) { j.plain_force = v; });
  }
  if (now.can_be_driven()) {
    const bool turns = now.kind == JointKind::hinge;
    set(form.flag({"Motor", {}, "Drive the joint at a speed, with no more than a strength."},
                  now.motor.has_value()),
        [&](JointSpec& j, bool v) {
          j.motor = v ? std::optional(usual_motor(editor.scene(), j)) : std::nullopt;
        });
    if (now.motor) {
      set(form.number({"Motor speed",
                       verbatim(turns ? "rad/s" : "m/s"),
                       "Positive is counter-clockwise, or the way that the slider was drawn. A "
                       "wheel rolls to the right with a negative speed.",
                       {-1000, 1000}},
                      now.motor->speed),
          [](JointSpec& j, float v) { j.motor = {v, j.motor.value_or(JointMotor{}).strength}; });
      set(form.number({"Strength",
                       verbatim(turns ? "N·m" : "N"),
                       "The most torque or force that the motor has.",
                       {0, 1e7}},
                      now.motor->strength),
          [](JointSpec& j, float v) { j.motor = {j.motor.value_or(JointMotor{}).speed, v}; });
      set(binding_fields(form, now.binding, true),
          [](JointSpec& j, const Binding& v) { j.binding = v; });
    }
    const float unit = turns ? degree : 1;
    set(form.flag({"Limits", {}, "Keep the joint within a range around where it rests."},
                  now.limits.has_value()),
        [&](JointSpec& j, bool v) {
          j.limits = v ? std::optional(JointLimits{turns ? -45 * unit : -2, turns ? 45 * unit : 2})
                       : std::nullopt;
        });
    if (now.limits) {
      set(form.pair({"Range",
                     verbatim(turns ? "°" : "m"),
                     "The lower limit and the upper one.",
                     {-2000, 2000}},
                    Vec2{now.limits->low, now.limits->high} * (1 / unit)),
          [unit](JointSpec& j, Vec2 v) { j.limits = {v.x * unit, v.y * unit}; });
    }
  }
  if (now.base != 0)
    set(form.flag({"Collide", {}, "Whether the two bodies hit each other."}, now.collide),
        [](JointSpec& j, bool v) { j.collide = v; });
}

}  // namespace looplab
