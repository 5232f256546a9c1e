#include "app/platform/touch.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace looplab {
namespace {

// Lengths are at a scale of 1.
constexpr float slop = 8;  ///< how far a finger wanders in a tap
constexpr float slowest_glide = 60;
constexpr double tooltip_after_s = 0.5;
constexpr double catch_after_s = 0.1;  ///< the second finger of a pinch has mostly landed by then

// SDL resets its devices when it is asked about one that it does not know, such as a web page's.
bool is_on_screen(SDL_TouchID device) {
  for (int i = 0; i < SDL_GetNumTouchDevices(); ++i) {
    if (SDL_GetTouchDevice(i) == device)
      return SDL_GetTouchDeviceType(device) == SDL_TOUCH_DEVICE_DIRECT;
  }
  return true;
}

}  // namespace

std::optional<FingerEvent> finger_event(const SDL_Event& event, Vec2 window) {
  if (event.type < SDL_FINGERDOWN || event.type > SDL_FINGERMOTION ||
      !is_on_screen(event.tfinger.touchId))
    return std::nullopt;
  return FingerEvent{
      event.type, event.tfinger.fingerId, {event.tfinger.x * window.x, event.tfinger.y * window.y}};
}

void TouchInput::begin_frame(double time_s, float scale) {
  const auto elapsed_s = static_cast<float>(time_s - std::exchange(time_s_, time_s));
  const Under found = std::exchange(under, {});
  scale_ = scale;
  landed_ = cancelled_ = false;
  pinch_ = {.centre = pinch_.centre};
  if (fingers_.empty()) glide(elapsed_s, found.at_end);

  const float pulled_before = pulled_;
  while (!waiting_.empty() && take_next(found)) {
  }
  if (gesture_ == Gesture::scroll && elapsed_s > 0 &&
      (!fingers_.empty() || pulled_ != pulled_before)) {
    constexpr float memory_s = 0.05F;
    speed_ = std::lerp(speed_, (pulled_ - pulled_before) / elapsed_s,
                       std::min(elapsed_s / memory_s, 1.0F));
  }
  scroll_ = std::trunc(pulled_);
  pulled_ -= scroll_;

  // Only a frame that finds the finger still down counts, so a slow frame makes no tap a hold.
  if (gesture_ != Gesture::rest || fingers_.empty()) return;
  held_still_ = time_s - landed_s_ >= tooltip_after_s;
  if (found.escapes && time_s - landed_s_ >= catch_after_s) gesture_ = Gesture::press;
}

void TouchInput::glide(float elapsed_s, bool at_end) {
  constexpr float fades_in_s = 0.3F;
  if (gesture_ != Gesture::scroll || at_end || std::abs(speed_) < slowest_glide * scale_) {
    gesture_ = Gesture::none;
    speed_ = pulled_ = 0;
    return;
  }
  const float lost = speed_ * (1 - std::exp(-elapsed_s / fades_in_s));
  pulled_ += lost * fades_in_s;
  speed_ -= lost;
}

bool TouchInput::take_next(const Under& found) {
  const FingerEvent event = waiting_.front();
  const auto finger = std::ranges::find(fingers_, event.finger, &Finger::id);
  if (finger == fingers_.end()) {
    waiting_.pop_front();
    return event.type != SDL_FINGERDOWN || land(event);
  }
  if (gesture_ == Gesture::rest) {
    gesture_ = meaning_of(event, found);
    // The press is where the finger landed, and the event waits for the next frame.
    if (gesture_ == Gesture::press) return false;
  }
  waiting_.pop_front();
  move(*finger, event.place);
  if (event.type == SDL_FINGERUP) fingers_.erase(finger);
  return !fingers_.empty();
}

// The frame ends here, so that the panels can say what is under the finger, or drop its press.
bool TouchInput::land(const FingerEvent& event) {
  fingers_.push_back({event.finger, event.place});
  if (fingers_.size() > 1) {
    cancelled_ = std::exchange(gesture_, Gesture::pinch) == Gesture::press;
    return !cancelled_;
  }
  stopped_glide_ = std::exchange(gesture_, Gesture::rest) == Gesture::scroll;
  pointer_ = event.place;
  landed_s_ = time_s_;
  landed_ = true;
  held_still_ = dragged_ = false;
  speed_ = pulled_ = 0;
  return false;
}

TouchInput::Gesture TouchInput::meaning_of(const FingerEvent& event, const Under& found) const {
  const Vec2 way = event.place - pointer_;
  if (length(way) > slop * scale_)
    return found.scrolls && std::abs(way.y) > std::abs(way.x) ? Gesture::scroll : Gesture::press;
  const bool clicks = !(held_still_ && found.explains) && !(stopped_glide_ && found.scrolls);
  return event.type == SDL_FINGERUP && clicks ? Gesture::press : Gesture::rest;
}

void TouchInput::move(Finger& finger, Vec2 to) {
  const Vec2 from = std::exchange(finger.place, to);
  if (gesture_ == Gesture::scroll) pulled_ += to.y - from.y;
  // A tap ends where it began, or the wander could take it off a small button.
  if (gesture_ == Gesture::press) {
    dragged_ = dragged_ || length(to - pointer_) > slop * scale_;
    if (dragged_) pointer_ = to;
  }
  const auto index = &finger - fingers_.data();
  if (fingers_.size() < 2 || index > 1) return;
  const Vec2 other = fingers_[1 - index].place;
  const auto apart = [&](Vec2 place) { return std::max(length(place - other), slop * scale_); };
  pinch_ = {(to + other) * 0.5F, pinch_.shift + (to - from) * 0.5F,
            pinch_.spread * apart(to) / apart(from)};
}

std::optional<Vec2> TouchInput::pointer() const {
  return gesture_ == Gesture::none || cancelled_ ? std::nullopt : std::optional(pointer_);
}

std::optional<Pinch> TouchInput::pinch() const {
  return gesture_ == Gesture::pinch ? std::optional(pinch_) : std::nullopt;
}

}  // namespace looplab
