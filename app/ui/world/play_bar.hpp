// The bar over a scene that can be played: the way in and out, and the keys that it takes.
#pragma once

#include "app/ui/kit/page.hpp"

namespace looplab {

/// Cuts its room off the top of `stage`, and offers the scene's inputs to the player. It does
/// nothing for a scene that binds none. `tally` goes at its right end. While the user plays by
/// touch, the keys are along the bottom of `stage`.
void play_bar(Ui& ui, Rect& stage, const Snapshot& shown, TextView tally,
              std::vector<Action>& actions);

/// The same for a recording: only the keys, lit while they were held.
void held_keys_bar(Ui& ui, Rect& stage, const Snapshot& shown);

/// "12 presses, 3 lost, 0 doubled", since `before`. Empty until there is a press.
Text press_tally(const Progress& now, const Progress& before = {});

}  // namespace looplab
