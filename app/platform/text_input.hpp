// Keeps SDL's text input on only while a field has the focus. While it is on, an input method, such
// as one for Japanese, takes the key presses, and they are lost as shortcuts. Main thread only.
#pragma once

#include <SDL_events.h>

#include <string>
#include <vector>

namespace looplab {

class TextInput {
 public:
  TextInput();
  TextInput(const TextInput&) = delete;
  TextInput& operator=(const TextInput&) = delete;
  ~TextInput();

  /// Takes an input method's event, and frees what it owns. False for any other event.
  bool take(const SDL_Event& event);

  /// Call these in order for each frame, after reading its events.
  void begin_frame();
  void add_field(SDL_Rect place, bool focused);
  /// `click_waits` if a button's press has been read, and no frame has had it yet.
  void end_frame(bool click_waits);

  /// Whether a field had the focus, as of the latest frame.
  bool typing() const { return typing_; }
  /// Where that field is.
  SDL_Rect field() const { return focused_; }
  /// What an input method has not yet committed to it. The program must draw this itself.
  const std::string& composition() const { return composition_; }

 private:
  static int start_on_click(void* self, SDL_Event* event);

  std::vector<SDL_Rect> fields_;
  SDL_Rect focused_{};
  bool typing_ = false;
  std::string composition_;
};

}  // namespace looplab
