#include "app/platform/gui.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <cfloat>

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
constexpr std::array<ImWchar, 7> heading_glyphs{0x20, 0xFF, 0x2013, 0x2014, 0x2026, 0x2026, 0};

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
      const bool heading = i > static_cast<std::size_t>(TextStyle::strong);
      fonts_[i].face =
          io.Fonts->AddFontFromFileTTF(file->path.c_str(), config.SizePixels, &config,
                                       heading ? heading_glyphs.data() : text_glyphs.data());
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
    if (event.type == SDL_KEYDOWN && !typing && (modifiers_ & (KMOD_ALT | KMOD_GUI)) == 0) {
      keys_.push_back({event.key.keysym.sym, (modifiers_ & KMOD_CTRL) != 0, event.key.repeat != 0});
    }
  }
}

void Gui::begin_frame(float scale) {
  if (const float density = window_.pixels_per_unit(); scale != scale_ || density != density_) {
    load_fonts(scale, density);
    scale_ = scale;
    density_ = density;
  }
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) close_requested_ = true;
    events_.push(event);
  }
  ImGuiIO& io = ImGui::GetIO();
  // WantTextInput lags by a frame, so ask whether the field is still active too.
  const bool typing = io.WantTextInput && ImGui::IsAnyItemActive();
  keys_.clear();
  for (const SDL_Event& event : events_.take_for_frame(typing)) pass_on(event, typing);

  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
#if IMGUI_VERSION_NUM < 18700
  // This back end has just copied SDL's present state, which is ahead of the events passed on.
  io.MousePos = pointer_.value_or(Vec2{-FLT_MAX, -FLT_MAX});
  std::ranges::copy(buttons_, io.MouseDown);
  io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
  io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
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
