// Deals SDL's events out to frames so that none is lost, however slow the frames are.
//
// ImGui 1.86 looks at the buttons and keys once a frame. At 10 FPS, a click and a move to the next
// button fit inside one frame, and it would see one click in the wrong place. So each frame gets
// events only up to the first change that ImGui must see, and the rest wait. Main thread only.
#pragma once

#include <SDL_events.h>

#include <span>
#include <vector>

namespace looplab {

class EventQueue {
 public:
  EventQueue();

  void push(const SDL_Event& event);
  /// Whether the last frame got no event, and none waits.
  bool idle() const { return waiting_.empty() && taken_.empty(); }
  /// Whether a button's press waits for a later frame.
  bool click_waits() const;

  std::span<const SDL_Event> waiting() const { return waiting_; }

  /// Valid until the next call. Keys matter to ImGui only while it is `typing` into a field.
  std::span<const SDL_Event> take_for_frame(bool typing);

 private:
  std::vector<SDL_Event> waiting_;
  std::vector<SDL_Event> taken_;
  std::vector<SDL_Scancode> keys_down_;  ///< whose release ImGui must see on its own
};

}  // namespace looplab
