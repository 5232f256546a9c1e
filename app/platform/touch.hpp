// Turns fingers into a pointer, a scroll or a pinch. A finger that lands only hovers, until it is
// clear which of them it is. Like EventQueue, it gives each press and release a frame of its own,
// however slow the frames are. It knows no ImGui. Main thread only.
#pragma once

#include <SDL_events.h>

#include <deque>
#include <optional>
#include <vector>

#include "engine/core/vec2.hpp"

namespace looplab {

struct FingerEvent {
  Uint32 type = 0;  ///< SDL_FINGERDOWN, SDL_FINGERMOTION or SDL_FINGERUP
  SDL_FingerID finger = 0;
  Vec2 place;  ///< in window units
};

/// None for any other event, and for a finger on a trackpad.
std::optional<FingerEvent> finger_event(const SDL_Event& event, Vec2 window);

/// What two fingers have done since the last frame.
struct Pinch {
  Vec2 centre;  ///< between them, after the shift
  Vec2 shift;
  float spread = 1;  ///< their distance over what it was
};

class TouchInput {
 public:
  void push(const FingerEvent& event) { waiting_.push_back(event); }
  /// Takes the events that this frame can have. `scale` is the UI's.
  void begin_frame(double time_s, float scale);
  bool idle() const { return waiting_.empty() && gesture_ == Gesture::none; }

  /// None without a finger. During a scroll or a pinch it stays where the first finger landed.
  std::optional<Vec2> pointer() const;
  bool pressed() const { return gesture_ == Gesture::press && !fingers_.empty(); }
  /// The first finger has come down in this frame.
  bool landed() const { return landed_; }
  /// It has not moved for long enough to ask for a tooltip.
  bool held_still() const { return held_still_ && gesture_ == Gesture::rest; }
  /// A second finger has ended the press in this frame. What the press began must be dropped.
  bool cancelled() const { return cancelled_; }
  /// Whether it scrolls or pinches, so that the pointer only says which panel is meant.
  bool moves_view() const { return gesture_ == Gesture::scroll || gesture_ == Gesture::pinch; }
  /// How far down the panel under the pointer is pulled in this frame, in whole units.
  float scroll() const { return scroll_; }
  std::optional<Pinch> pinch() const;

  /// What the panels find under the pointer. They say so in each frame, for the next.
  struct Under {
    bool scrolls = false;   ///< a move up or down scrolls it, and presses nothing
    bool escapes = false;   ///< it may move away, so a finger that stays soon presses it
    bool explains = false;  ///< it shows a tooltip, so lifting a finger held still is no click
    bool at_end = false;    ///< it cannot scroll any farther
  };
  Under under;

 private:
  enum class Gesture { none, rest, press, scroll, pinch };
  struct Finger {
    SDL_FingerID id = 0;
    Vec2 place;
  };

  // Each returns false if the frame can take no more events.
  bool take_next(const Under& found);
  bool land(const FingerEvent& event);
  void move(Finger& finger, Vec2 to);
  /// What a resting finger begins with that event.
  Gesture meaning_of(const FingerEvent& event, const Under& found) const;
  void glide(float elapsed_s, bool at_end);

  std::deque<FingerEvent> waiting_;
  std::vector<Finger> fingers_;  ///< in the order that they landed
  Gesture gesture_ = Gesture::none;
  Vec2 pointer_;
  float scale_ = 1;
  double time_s_ = 0;
  double landed_s_ = 0;
  bool landed_ = false;
  bool held_still_ = false;
  bool cancelled_ = false;
  bool dragged_ = false;        ///< the press has left the place where it landed
  bool stopped_glide_ = false;  ///< by landing
  float scroll_ = 0;
  float pulled_ = 0;  ///< and not yet scrolled
  float speed_ = 0;   ///< of the scroll, in units a second
  Pinch pinch_;
};

}  // namespace looplab
