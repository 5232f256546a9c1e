// The SDL window and its OpenGL 3.3 context; in a browser, a canvas and WebGL 2. Main thread only.
#pragma once

#include <SDL_rect.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/core/vec2.hpp"

struct SDL_Window;

namespace looplab {

struct WindowSize {
  int width = 1280;
  int height = 720;

  friend bool operator==(WindowSize, WindowSize) = default;
};

inline constexpr WindowSize smallest_window{320, 320};

/// The lines that a shader starts with.
const char* shader_preamble();

/// Tells an input method where the text goes. An empty rectangle means that no field has the focus.
void place_text_input(const SDL_Rect& field);

/// RGBA, with the bottom row first as OpenGL gives it.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
};

class Window {
 public:
  /// Throws `no_window`.
  Window(const std::string& title, WindowSize size);

  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// For a size that the user did not ask for.
  void fit_screen();

  /// If set, it is called from within any reading of events while the user holds the window, as by
  /// its title bar, and the system keeps this thread from drawing. It must not throw.
  std::function<void()> while_held;

  /// In window units, which the pointer also uses.
  Vec2 size() const;
  /// More than 1 on a high-density display.
  float pixels_per_unit() const;
  /// How much larger everything must be drawn to look as it does on an ordinary display. In a
  /// browser, a unit is a pixel, so that text is sharp at any zoom, and this is the density.
  float units_per_point() const;
  /// Sleeps until there is an event, which gives true, or for at most that long.
  static bool wait_for_event(int ms);

  void set_title(const std::string& title);
  void set_full_screen(bool on);
  /// False if the driver refuses.
  bool set_vsync(bool on);
  /// Of its display, in whole hertz; 0 if unknown.
  int refresh_rate() const;

  /// What has been drawn since the last `present`.
  Image read_pixels() const;
  void present();

  SDL_Window* handle() const { return window_.get(); }
  void* context() const { return context_.get(); }

 private:
  struct Video {
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video();
  };

  /// Full screen with no window manager, where nobody else would resize the window.
  void cover_display(bool on);

  SDL_Rect windowed_{};  ///< its place before `cover_display`
  bool maximise_again_ = false;
  std::function<void()> tell_of_hold_ = [this] {
    if (while_held) while_held();
  };
  Video video_;
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
  std::unique_ptr<void, void (*)(void*)> context_;
};

}  // namespace looplab
