// Which bodies may fall asleep. Private to engine/physics.
//
// Box2D stops any body that has been slow for half a second. That is meant for one that has come to
// rest on something, but it also freezes a slow motor, a slow drift and the start of a slow fall.
#pragma once

#include <box2d/box2d.h>

namespace looplab {

/// Before a step of `dt` seconds.
void allow_sleep_only_at_rest(b2Body& body, float dt);

}  // namespace looplab
