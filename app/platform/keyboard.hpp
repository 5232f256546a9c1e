// Makes shortcuts work on every keyboard layout. Main thread only, as it reads SDL's key map.
#pragma once

#include <SDL_keyboard.h>

namespace looplab {

/// What a key means in a shortcut. A Latin letter is itself wherever the layout puts it, and the
/// top row is always the digits. A shortcut key that the layout lacks, as a Russian one lacks every
/// letter, is where a US keyboard has it.
SDL_Keycode shortcut_key(const SDL_Keysym& key);

}  // namespace looplab
