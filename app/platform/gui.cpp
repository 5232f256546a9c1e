#include "app/platform/gui.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <bit>
#include <cfloat>
#include <utility>

namespace looplab {
namespace {

struct FontStyle {
  float size;
  bool bold;
};

// In the order of TextStyle.
constexpr std::array<FontStyle, 5> font_styles{
    {{14, false}, {16, false}, {16, true}, {21, true}, {36, true}}};

// Latin, Greek, Cyrillic, punctuation, arrows and the minus sign.
constexpr std::array<ImWchar, 11> text_glyphs{0x20,   0x17F,  0x370,  0x45F,  0x2010, 0x2026,
                                              0x2190, 0x2193, 0x2212, 0x2212, 0};
constexpr std::array<ImWchar, 7> number_glyphs{0x20, 0xFF, 0x2013, 0x2014, 0x2026, 0x2026, 0};

bool in_main_font(char32_t character) {
  for (std::size_t i = 0; text_glyphs.at(i) != 0; i += 2) {
    if (character >= text_glyphs.at(i) && character <= text_glyphs.at(i + 1)) return true;
  }
  return character < 0x20 || character > 0xFFFF;  // ImGui holds nothing beyond that
}

/// Takes one UTF-8 character off the front.
char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t bytes = std::clamp<std::size_t>(std::countl_one(lead), 1, text.size());
  char32_t character = bytes == 1 ? lead : lead & (0xFFU >> (bytes + 1));
  for (std::size_t i = 1; i < bytes; ++i) character = character << 6 | (text[i] & 0x3F);
  text.remove_prefix(bytes);
  return character;
}

int button_index(Uint8 button) {
  if (button == SDL_BUTTON_LEFT) return ImGuiMouseButton_Left;
  if (button == SDL_BUTTON_RIGHT) return ImGuiMouseButton_Right;
  return button == SDL_BUTTON_MIDDLE ? ImGuiMouseButton_Middle : -1;
}

}  // namespace

Gui::Gui(Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window.handle(), window.context());
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void Gui::load_fonts(float scale, float density) {
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  extra_glyphs_.clear();
  for (const char32_t character : extra_characters_)
    extra_glyphs_.insert(extra_glyphs_.end(), 2, static_cast<ImWchar>(character));
  extra_glyphs_.push_back(0);
#if IMGUI_VERSION_NUM < 19200
  io.FontGlobalScale = 1 / density;
#else
  density = 1;  // glyphs are rasterised on demand, at the display's density
#endif
  for (std::size_t i = 0; i < fonts_.size(); ++i) {
    const std::optional<FontFile>& file = font_styles[i].bold && bold_ ? bold_ : regular_;
    ImFontConfig config;
    config.SizePixels = std::round(font_styles[i].size * scale * density);
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;  // light text on a dark ground looks thin otherwise
    if (file) {
      config.FontNo = file->index;
      const bool numbers_only = i == static_cast<std::size_t>(TextStyle::large);
      fonts_[i].face =
          io.Fonts->AddFontFromFileTTF(file->path.c_str(), config.SizePixels, &config,
                                       numbers_only ? number_glyphs.data() : text_glyphs.data());
      if (extra_ && !numbers_only) {
        ImFontConfig merged = config;
        merged.MergeMode = merged.PixelSnapH = true;
        merged.FontNo = extra_->index;
        merged.OversampleH = 1;
        merged.RasterizerMultiply = font_styles[i].bold ? 1.6F : 1.3F;
        io.Fonts->AddFontFromFileTTF(extra_->path.c_str(), std::round(config.SizePixels * 0.92F),
                                     &merged, extra_glyphs_.data());
      }
    } else {
      config.SizePixels = std::round(config.SizePixels * 0.8F);  // it is a wide font
      fonts_[i].face = io.Fonts->AddFontDefault(&config);
    }
    fonts_[i].size = config.SizePixels / density;
  }
  io.FontDefault = font(TextStyle::body).face;
#if IMGUI_VERSION_NUM < 19200
  if (scale_ != 0) {  // the back end makes the first texture itself
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
#else
  ImGui::GetStyle().FontSizeBase = font(TextStyle::body).size;
#endif
}

bool Gui::want_glyphs(std::string_view text) {
  std::set<char32_t> fresh;
  bool legible = true;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (in_main_font(character) || extra_characters_.contains(character)) continue;
    if (lacking_.contains(character)) {
      legible = false;
    } else {
      fresh.insert(character);
    }
  }
  if (fresh.empty()) return legible;

  std::set<char32_t> all = extra_characters_;
  all.insert(fresh.begin(), fresh.end());
  std::size_t missing = 0;
  const std::optional<FontFile> file = find_font_with(all, missing);
  if (missing > 0 || !regular_) {
    lacking_.merge(fresh);
    return false;
  }
  extra_ = file;
  extra_characters_ = std::move(all);
  fonts_stale_ = true;
  return legible;
}

void Gui::pass_on(const SDL_Event& event, bool typing) {
  ImGui_ImplSDL2_ProcessEvent(&event);
  if (event.type == SDL_MOUSEMOTION) {
    pointer_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
  } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    pointer_ = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
    const int index = button_index(event.button.button);
    if (index >= 0) buttons_.at(index) = event.type == SDL_MOUSEBUTTONDOWN;
  } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE) {
    if (buttons_ == decltype(buttons_){}) pointer_.reset();
  } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    modifiers_ = event.key.keysym.mod;
    const SDL_Keycode down = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (down == SDLK_ESCAPE) escape_pressed_ = true;
    if (down == SDLK_RETURN || down == SDLK_KP_ENTER) enter_pressed_ = true;
    if (event.type == SDL_KEYDOWN && !typing && (modifiers_ & (KMOD_ALT | KMOD_GUI)) == 0) {
      keys_.push_back({event.key.keysym.sym, (modifiers_ & KMOD_CTRL) != 0, event.key.repeat != 0,
                       (modifiers_ & KMOD_SHIFT) != 0});
    }
  }
}

void Gui::begin_frame(float scale) {
  if (const float density = window_.pixels_per_unit();
      std::exchange(fonts_stale_, false) || scale != scale_ || density != density_) {
    load_fonts(scale, density);
    scale_ = scale;
    density_ = density;
  }
  ImGuiIO& io = ImGui::GetIO();
  // WantTextInput lags by a frame, so ask whether the field is still active too.
  const bool typing = io.WantTextInput && ImGui::IsAnyItemActive();
  close_requested_ = escape_pressed_ = enter_pressed_ = false;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
      if (event.type == SDL_DROPFILE) dropped_ = event.drop.file;
      SDL_free(event.drop.file);
      continue;
    }
    if (event.type == SDL_QUIT) close_requested_ = true;

    events_.push(event);
  }

  keys_.clear();
  for (const SDL_Event& event : events_.take_for_frame(typing)) pass_on(event, typing);

  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  // The back end has just copied SDL's present state, which is ahead of the events passed on.
  const Vec2 pointer = pointer_.value_or(Vec2{-FLT_MAX, -FLT_MAX});
#if IMGUI_VERSION_NUM < 18700
  io.MousePos = pointer;
  std::ranges::copy(buttons_, io.MouseDown);
  io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
  io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
#else
  io.ConfigInputTrickleEventQueue = false;  // they are already dealt out, in step with `keys`
  io.AddMousePosEvent(pointer.x, pointer.y);
#endif
  // ImGui aborts on 0, and after a slow frame it would take a short key press for a held one.
  io.DeltaTime = std::clamp(io.DeltaTime, 1e-6F, 0.2F);
  ImGui::NewFrame();
}

int Gui::render() {
  ImGui::Render();
  ImDrawData* data = ImGui::GetDrawData();
  ImGui_ImplOpenGL3_RenderDrawData(data);
  int calls = 0;
  for (int i = 0; i < data->CmdListsCount; ++i) calls += data->CmdLists[i]->CmdBuffer.Size;
  return calls;
}

}  // namespace looplab
