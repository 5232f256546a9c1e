// What is drawn over the bodies, the foam and a game.
#pragma once

#include "app/render/camera.hpp"
#include "app/ui/kit/ui.hpp"
#include "engine/sim/snapshot.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

void draw_walls(const Ui& ui, const Bounds& bounds, const Projection& projection);

/// Beside each actor's body: its name, and the group that its tick runs in or that it is off.
void draw_actor_names(const Ui& ui, const Picture& picture, const Projection& projection);

/// The line from a held body to `pull`, where it is being dragged.
void draw_grip(const Ui& ui, const Picture& picture, const Projection& projection, Vec2 pull);

/// The casters and, if the settings ask for them, the last job's tiles. Nothing without foam.
void draw_foam_overlay(const Ui& ui, const Snapshot& snapshot, const Settings& settings,
                       const Projection& projection);

// What is drawn over a game: its thrusters, its score and its sensors' counts.

/// Where the scene's camera looks in this picture. None if it has none, or its body is gone.
std::optional<Shot> shot_of(const Picture& picture);

void draw_thrusters(const Ui& ui, const Picture& picture, const Projection& projection);

/// In a corner of `viewport`. Nothing for a scene that neither scores nor counts.
void draw_scoreboard(Ui& ui, const Snapshot& snapshot, Rect viewport);

}  // namespace looplab
