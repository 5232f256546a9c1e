// Dear ImGui on our window: its context, fonts and input. The differences between the packaged
// versions, 1.86 to 1.92, are all in gui.cpp. Main thread only.
#pragma once

#include <array>
#include <optional>

#include "app/platform/event_queue.hpp"
#include "app/platform/font_files.hpp"
#include "app/platform/imgui.hpp"
#include "app/platform/window.hpp"

namespace looplab {

enum class TextStyle { small, body, strong, title, large };

struct Font {
  ImFont* face = nullptr;
  float size = 0;  ///< in window units
};

struct KeyPress {
  SDL_Keycode key = 0;
  bool ctrl = false;
  bool repeat = false;
};

class Gui {
 public:
  explicit Gui(Window& window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// Reads events and starts a frame with everything `scale` times its normal size.
  void begin_frame(float scale);
  /// Draws the frame's widgets, and returns the number of draw calls.
  int render();

  /// Pressed for this frame, outside any text field.
  std::span<const KeyPress> keys() const { return keys_; }
  bool close_requested() const { return close_requested_; }

  Font font(TextStyle style) const { return fonts_.at(static_cast<std::size_t>(style)); }
  bool has_system_font() const { return regular_.has_value(); }

 private:
  void load_fonts(float scale, float density);
  void pass_on(const SDL_Event& event, bool typing);

  Window& window_;
  std::optional<FontFile> regular_ = find_font(false);
  std::optional<FontFile> bold_ = find_font(true);
  std::array<Font, 5> fonts_;
  float scale_ = 0;
  float density_ = 0;

  EventQueue events_;
  std::vector<KeyPress> keys_;
  bool close_requested_ = false;
  // As of the events passed on so far, which can be behind SDL's own state.
  std::optional<Vec2> pointer_;
  std::array<bool, 3> buttons_{};
  int modifiers_ = 0;
};

}  // namespace looplab
