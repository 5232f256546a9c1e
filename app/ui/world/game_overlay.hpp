// What is drawn over a game: its thrusters, its score and its sensors' counts.
#pragma once

#include "app/render/camera.hpp"
#include "app/ui/kit/ui.hpp"
#include "engine/view/picture.hpp"

namespace looplab {

/// Where the scene's camera looks in this picture. None if it has none, or its body is gone.
std::optional<Shot> shot_of(const Picture& picture);

void draw_thrusters(const Ui& ui, const Picture& picture, const Projection& projection);

/// In a corner of `viewport`. Nothing for a scene that neither scores nor counts.
void draw_scoreboard(Ui& ui, const Snapshot& snapshot, Rect viewport);

}  // namespace looplab
