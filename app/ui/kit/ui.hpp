// What every panel draws with: the scale, text, shapes, hit areas, tooltips and the status line.
// Sizes given to `px` are for a scale of 1. Main thread only.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/platform/catalogue.hpp"
#include "app/platform/gui.hpp"
#include "app/render/palette.hpp"
#include "app/tools/panel_state.hpp"
#include "app/ui/kit/landmarks.hpp"
#include "engine/core/rect.hpp"
#include "engine/figure/figure.hpp"
#include "engine/scene/input.hpp"

namespace looplab {

/// ImGui edits text as 16-bit characters, and would turn any other, such as an emoji in a file's
/// name, into U+FFFD. So while a field holds one, a code that Unicode never assigns stands in for
/// it.
class WideCharMap {
 public:
  static bool begins_wide(char byte) { return static_cast<unsigned char>(byte) >= 0xF0; }

  std::string encode(std::string_view text) {
    std::string result;
    while (!text.empty()) {
      const bool wide = begins_wide(text.front());
      const std::string_view character = text.substr(0, wide ? 4 : 1);
      text.remove_prefix(character.size());
      result += wide ? substitute_for(character) : std::string(character);
    }
    return result;
  }

  std::string decode(std::string text) const {
    for (std::size_t i = 0; i < originals_.size(); ++i) {
      for (auto at = text.find(code(i)); at != std::string::npos; at = text.find(code(i), at))
        text.replace(at, code(i).size(), originals_[i]);
    }
    return text;
  }

  /// When no field is being edited.
  void clear() { originals_.clear(); }

 private:
  static constexpr std::size_t codes = 32;  // U+FDD0 to U+FDEF

  static std::string code(std::size_t index) {
    return {'\xEF', '\xB7', static_cast<char>(0x90 + index)};
  }

  std::string substitute_for(std::string_view character) {
    const std::size_t index = std::ranges::find(originals_, character) - originals_.begin();
    if (index == codes) return std::string(character);
    if (index == originals_.size()) originals_.emplace_back(character);
    return code(index);
  }

  std::vector<std::string> originals_;
};

/// What the panels know of the player's keys and controller, and what they ask of them.
/// The main window acts on it after each frame's panels.
struct PlayerState {
  /// While it is, the scene's keys go to the world and not to the shortcuts.
  bool playing = false;
  bool has_controller = false;
  /// What the scene on the page binds. Set it in every frame in which it can be played.
  InputSet offered;
  std::vector<ScreenKey> screen_keys;  ///< in this frame

  /// The name of the field that waits for the next key or button, if any does.
  std::string listener;
  bool listener_shown = false;  ///< in this frame
  std::optional<Input> heard;   ///< for that field
};

struct Hit {
  bool hovered = false;
  bool held = false;
  bool released = false;  ///< anywhere
  bool clicked = false;
  std::optional<Pinch> pinch;  ///< one that began on it
};

/// Of the field of several lines that is being edited.
struct TextAreaState {
  std::vector<std::string> earlier;  ///< for undo
  std::vector<std::string> later;
  std::string selected;
  std::size_t cursor = 0;   ///< in the wrapped text, after the last frame
  bool is_in_word = false;  ///< the last edit typed a letter
  int tab_frame = -1;       ///< in which Tab asked for the next field
  std::optional<std::size_t> caret_to_place;
};

struct Notice {
  Text text;
  bool problem = false;
  std::chrono::steady_clock::time_point shown_at = std::chrono::steady_clock::now();

  bool empty() const { return text.english().empty(); }
  double age_s() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - shown_at).count();
  }
};

class Ui {
 public:
  explicit Ui(Gui& gui) : gui_(gui) {
    scratch_points.reserve(8192);
    translation_.reserve(4096);
  }

  /// Opens one ImGui window over everything; panels are rectangles within it.
  void begin_frame(float scale, Rect window);
  void end_frame();

  float px(float size) const { return std::round(size * scale_); }
  float scale() const { return scale_; }
  /// The thickness of a line, which is more in presentation mode.
  float stroke(float size) const { return px(presenting ? size * 1.75F : size); }
  void set_theme(Theme theme);
  // The spacing scale.
  float tight() const { return px(4); }
  float gap() const { return px(8); }
  float pad() const { return px(12); }

  /// Whether the window is too small for the usual layout, as on a phone or an upright tablet.
  bool compact() const { return window_.x < px(1000) || window_.y < px(560); }
  /// Compact, with the controls under the page and not beside it.
  bool upright() const { return compact() && window_.x < std::max(window_.y, px(560)); }
  /// Compact, with no room for the world and the plots together.
  bool phone() const { return compact() && (window_.x < px(700) || window_.y < px(800)); }
  /// Like `px`, for the height of a control. In a compact window it is enough for a finger.
  float control(float size) const { return px(compact() ? std::max(size, 36.0F) : size); }

  ImDrawList& canvas() const { return *ImGui::GetWindowDrawList(); }
  void fill(Rect rect, Colour colour) const;
  void rounded(Rect rect, Colour colour) const;
  /// A large rounded ground under all widgets. Most of it is left to the renderer, in
  /// `backgrounds`.
  void card(Rect rect);

  /// Translated, and with its glyphs on their way. Valid until the next text is translated.
  std::string_view shown(TextView text) const;
  const Gui& gui() const { return gui_; }
  float text_width(TextView text, TextStyle style = TextStyle::body) const;
  /// One line, centred from top to bottom, shortened with an ellipsis if need be.
  /// Returns its width. The text is never taken as a format or an id.
  float text(Rect rect, TextView text, TextStyle style = TextStyle::body,
             Colour colour = palette::text, Align align = Align::left) const;
  /// Like `text`, and then cuts what it used, and a gap, off that side of `rect`.
  void flow(Rect& rect, TextView text, TextStyle style, Colour colour,
            Align side = Align::left) const;
  /// For text that ImGui draws itself.
  void want_glyphs(std::string_view text) const { gui_.want_glyphs(text); }
  float paragraph_height(float width, TextView text, TextStyle style) const;
  void paragraph(Rect rect, TextView text, TextStyle style, Colour colour) const;
  /// Takes as much as fits in `width` off the front of `text`, with the space or line end after it.
  std::string_view take_line(std::string_view& text, float width, TextStyle style) const;

  /// Makes `rect` react to the pointer. `name` and `part` must be unique together.
  Hit hit(std::string_view name, std::string_view part, Rect rect,
          ImGuiButtonFlags buttons = ImGuiButtonFlags_MouseButtonLeft);
  bool hovering(Rect rect) const;
  /// False while a dialog has the keyboard.
  bool pressed(SDL_Keycode key) const { return !dialog_has_keys && dialog_key(key); }
  void note_text_field() const { gui_.note_text_field(); }
  bool escape_pressed() const { return gui_.escape_pressed(); }
  bool enter_pressed() const { return gui_.enter_pressed(); }
  bool dialog_key(SDL_Keycode key) const {
    return std::ranges::any_of(
        gui_.keys(), [key](const KeyPress& press) { return press.key == key && !press.ctrl; });
  }
  Vec2 pointer() const { return ImGui::GetIO().MousePos; }

  /// Whether the pointer has left the place where that button last went down.
  bool has_dragged(ImGuiMouseButton button = ImGuiMouseButton_Left) const {
    const ImGuiIO& io = ImGui::GetIO();
    return std::max(length(pointer() - io.MouseClickedPos[button]),
                    std::sqrt(io.MouseDragMaxDistanceSqr[button])) >= tight();
  }

  /// Whether a finger has been used more recently than a mouse. No size depends on it, or the first
  /// touch would move its own target.
  bool by_touch() const { return gui_.by_touch(); }
  TouchInput& touch() const { return gui_.touch(); }
  /// Lets a finger scroll the current ImGui window.
  void scroll_by_touch() const;

  bool pointer_rests_on(Rect rect) const;
  /// Shows `help` once the pointer has rested on `rect`.
  void tooltip(Rect rect, TextView help, TextView key = {}) const;
  /// Shows these lines at the pointer now.
  void callout(std::span<const TextView> lines) const;
  void callout(std::initializer_list<TextView> lines) const {
    callout(std::span(lines.begin(), lines.size()));
  }

  void notify(TextView text);
  void warn(TextView text);
  /// The user has put right whatever the last warning was about.
  void clear_warning() {
    if (notice_.problem) notice_ = {};
  }
  /// Puts it on the clipboard, and says so.
  void copy_code(const std::string& text);
  void clear_notice() { notice_ = {}; }
  const Notice& notice() const { return notice_; }

  Catalogue catalogue;
  bool presenting = false;
  bool dialog_has_keys = false;
  PlayerState player;
  PanelStates panels;
  Landmarks landmarks;
  WideCharMap wide_chars;  ///< for the text fields
  std::vector<Rect> backgrounds;
  /// Set by a plot whose save button has been clicked, and taken by the window.
  std::optional<Figure> figure_to_save;
  /// What has been typed into the active field.
  std::string typed;
  TextAreaState text_area;
  /// For decimating a curve; only grows.
  std::vector<ImVec2> scratch_points;

 private:
  void apply_style() const;
  void note_untranslated(TextView text) const;
  void place_clear_of_finger(std::span<const TextView> lines, float width) const;
  float leading(TextStyle style) const { return px(style == TextStyle::small ? 1 : 4); }
  float raw_width(std::string_view text, TextStyle style) const;
  float raw_text(Rect rect, std::string_view text, TextStyle style, Colour colour,
                 Align align) const;

  Gui& gui_;
  float scale_ = 0;
  Vec2 window_;
  double pointer_still_since_ = 0;
  Notice notice_;
  mutable std::string translation_;
  // For the landmarks: what this frame drew, left in English, or had to shorten.
  mutable std::string drawn_;
  mutable std::string untranslated_;
  mutable std::string shortened_;
};

/// While it lives, nothing is drawn outside `rect`.
class Clip {
 public:
  Clip(const Ui& ui, Rect rect) : canvas_(ui.canvas()) {
    canvas_.PushClipRect(rect.min, rect.max, true);
  }
  Clip(const Clip&) = delete;
  Clip& operator=(const Clip&) = delete;
  ~Clip() { canvas_.PopClipRect(); }

 private:
  ImDrawList& canvas_;
};

/// A region that scrolls when its rows do not fit. Rows are taken from the top.
class Stack {
 public:
  Stack(Ui& ui, const char* name, Rect rect, std::optional<float> top_margin = {});
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  ~Stack();

  Rect row(float height, float gap_after);
  void paragraph(TextView text, Colour colour = palette::muted);
  /// A paragraph in any style.
  void prose(TextView text, Colour colour = palette::text, TextStyle style = TextStyle::body);
  void heading(TextView text);
  void divider();
  /// As the column is in a presentation.
  bool narrow() const { return rest_.width() < ui_.px(240); }
  /// Narrows the rows that follow on both sides.
  void indent(float by) { rest_ = rest_.inset(by, 0); }

 private:
  void offer_more(Rect rect);
  void draw_more(Vec2 centre) const;

  Ui& ui_;
  Rect rest_;
  std::optional<Rect> more_;  ///< the button that scrolls down
};

}  // namespace looplab
