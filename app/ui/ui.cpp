#include "app/ui/ui.hpp"

#include <cfloat>
#include <utility>

#include "engine/core/log.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

constexpr std::string_view ellipsis = "…";

const char* end_of(std::string_view text) { return text.data() + text.size(); }

}  // namespace

void Ui::apply_style() const {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {px(10), gap()};
  style.FramePadding = {gap(), tight()};
  style.ItemSpacing = {gap(), tight()};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.PopupRounding = style.WindowRounding = px(5);
  style.ScrollbarSize = px(10);
  const auto set = [&](ImGuiCol slot, Colour colour) {
    style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set(ImGuiCol_Text, palette::text);
  set(ImGuiCol_Border, palette::hovered);
  set(ImGuiCol_PopupBg, palette::control);
  set(ImGuiCol_FrameBg, palette::control);
  set(ImGuiCol_TextSelectedBg, faded(palette::main, 0.45F));
  set(ImGuiCol_ScrollbarBg, 0);
  set(ImGuiCol_ScrollbarGrab, palette::disabled);
  set(ImGuiCol_ScrollbarGrabHovered, palette::muted);
  set(ImGuiCol_ScrollbarGrabActive, palette::accent);
  set(ImGuiCol_ModalWindowDimBg, faded(palette::stage, 0.7F));
}

void Ui::begin_frame(float scale, Rect window) {
  if (std::exchange(scale_, scale) != scale) apply_style();
  grounds.clear();
  const ImGuiIO& io = ImGui::GetIO();
  if (Vec2(io.MouseDelta) != Vec2{} || ImGui::IsAnyMouseDown() || !gui_.keys().empty()) {
    // After a click or a key the user knows what they are doing; wait for the next move.
    pointer_still_since_ =
        Vec2(io.MouseDelta) != Vec2{} && !ImGui::IsAnyMouseDown() ? ImGui::GetTime() : DBL_MAX;
  }
  ImGui::SetNextWindowPos(window.min);
  ImGui::SetNextWindowSize(window.size());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, Vec2{});
  ImGui::Begin("looplab", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar();
}

void Ui::end_frame() {
  ImGui::End();
  landmarks.end_frame();
}

void Ui::fill(Rect rect, Colour colour) const {
  canvas().AddRectFilled(rect.min, rect.max, colour);
}

void Ui::rounded(Rect rect, Colour colour) const {
  canvas().AddRectFilled(rect.min, rect.max, colour, px(5));
}

void Ui::card(Rect rect) {
  const float radius = px(5);
  grounds.push_back(rect.inset(0, radius));
  rounded(rect.cut_top(2 * radius + 2), palette::card);
  rounded(rect.cut_bottom(2 * radius + 2), palette::card);
}

float Ui::text_width(std::string_view text, TextStyle style) const {
  if (text.empty()) return 0;
  const Font font = gui_.font(style);
  return std::ceil(font.face->CalcTextSizeA(font.size, FLT_MAX, 0, &text.front(), end_of(text)).x);
}

float Ui::text(Rect rect, std::string_view text, TextStyle style, Colour colour,
               Align align) const {
  if (text.empty()) return 0;
  const Font font = gui_.font(style);
  const char* end = end_of(text);
  float width = text_width(text, style);
  float dots = 0;
  if (width > rect.width()) {
    dots = text_width(ellipsis, style);
    if (dots > rect.width()) return 0;
    width = font.face->CalcTextSizeA(font.size, rect.width() - dots, 0, &text.front(), end, &end).x;
  }
  const float spare = rect.width() - width - dots;
  const float indent = align == Align::left ? 0 : align == Align::centre ? spare / 2 : spare;
  const Vec2 at{std::round(rect.min.x + indent), std::round(rect.centre().y - font.size / 2)};
  canvas().AddText(font.face, font.size, at, colour, &text.front(), end);
  if (dots > 0) {
    canvas().AddText(font.face, font.size, at + Vec2{width, 0}, colour, &ellipsis.front(),
                     end_of(ellipsis));
  }
  return width + dots;
}

void Ui::flow(Rect& rect, std::string_view text, TextStyle style, Colour colour, Align side) const {
  const float width = this->text(rect, text, style, colour, side);
  if (side == Align::left) {
    rect.cut_left(width, px(6));
  } else {
    rect.cut_right(width, px(6));
  }
}

// ImGui's own wrapping also breaks after commas and points, as in "300,000".
std::string_view Ui::take_line(std::string_view& text, float width, TextStyle style) const {
  const Font font = gui_.font(style);
  const char* end = end_of(text);
  font.face->CalcTextSizeA(font.size, std::max(width, 2 * font.size), 0, &text.front(), end, &end);
  std::size_t length = std::max<std::size_t>(end - text.data(), 1);
  if (length < text.size()) length = std::min(length, text.rfind(' ', length));
  const std::string_view line = text.substr(0, std::min(length, text.find('\n')));
  text.remove_prefix(line.size());
  if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

float Ui::paragraph_height(float width, std::string_view text, TextStyle style) const {
  float height = 0;
  for (; !text.empty(); height += gui_.font(style).size + px(1)) take_line(text, width - 1, style);
  return height;
}

void Ui::paragraph(Rect rect, std::string_view text, TextStyle style, Colour colour) const {
  rect.max.y = FLT_MAX;
  while (!text.empty()) {
    const std::string_view line = take_line(text, rect.width() - 1, style);
    this->text(rect.cut_top(gui_.font(style).size, px(1)), line, style, colour);
  }
}

Hit Ui::hit(std::string_view name, std::string_view part, Rect rect, ImGuiButtonFlags buttons) {
  if (rect.width() < 1 || rect.height() < 1) return {};  // ImGui aborts on an empty button
  if (!ImGui::IsWindowAppearing()) landmarks.place(name, part, rect);  // or it takes no clicks yet
  ImGui::PushID(&name.front(), end_of(name));
  ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(part)));
  ImGui::SetCursorScreenPos(rect.min);
  const bool clicked = ImGui::InvisibleButton("", rect.size(), buttons);
  ImGui::PopID();
  ImGui::PopID();
  return {ImGui::IsItemHovered(), ImGui::IsItemActive(), ImGui::IsItemDeactivated(), clicked};
}

bool Ui::hovering(Rect rect) const {
  return ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(rect.min, rect.max);
}

void Ui::tooltip(Rect rect, std::string_view help, std::string_view key) const {
  constexpr double delay_s = 0.45;
  if (ImGui::GetTime() - pointer_still_since_ < delay_s || !hovering(rect)) return;
  if (key.empty()) {
    callout({help});
  } else {
    callout({help, Text("Key: {}", key)});
  }
}

void Ui::callout(std::initializer_list<std::string_view> lines) const {
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(320));
  Colour colour = palette::text;
  for (const std::string_view line : lines) {
    if (line.empty()) continue;
    ImGui::PushStyleColor(ImGuiCol_Text, std::exchange(colour, palette::accent));
    ImGui::TextUnformatted(&line.front(), end_of(line));
    ImGui::PopStyleColor();
  }
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void Ui::tell(std::string_view text) {
  notice_ = {printable(text), false, ImGui::GetTime()};
  log(LogLevel::info, notice_.text);
}

void Ui::warn(std::string_view text) {
  notice_ = {printable(text), true, ImGui::GetTime()};
  log_to_file(LogLevel::warn, notice_.text);
}

Stack::Stack(Ui& ui, const char* name, Rect rect, std::optional<float> top_margin) : ui_(ui) {
  ImGui::SetCursorScreenPos(rect.min);
  ImGui::BeginChild(name, {std::max(rect.width(), 1.0F), std::max(rect.height(), 1.0F)}, {},
                    ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav);
  const Vec2 top = ImGui::GetCursorScreenPos();
  const float scrollbar = rect.width() - ImGui::GetContentRegionAvail().x;
  rest_ = {top + Vec2{ui.pad(), top_margin.value_or(ui.pad())},
           {rect.max.x - std::max(ui.pad(), scrollbar + ui.tight()), FLT_MAX}};
}

Stack::~Stack() {
  ImGui::SetCursorScreenPos(rest_.min);
  ImGui::Dummy({0, 0});  // tells ImGui how far there is to scroll
  ImGui::EndChild();
}

Rect Stack::row(float height, float gap_after) { return rest_.cut_top(height, gap_after); }

void Stack::paragraph(std::string_view text, Colour colour) {
  const float height = ui_.paragraph_height(rest_.width(), text, TextStyle::small);
  ui_.paragraph(row(height, ui_.pad()), text, TextStyle::small, colour);
}

void Stack::heading(std::string_view text) {
  ui_.text(row(ui_.px(20), ui_.tight()), text, TextStyle::strong);
}

void Stack::divider() { ui_.fill(row(1, ui_.pad()), palette::line); }

}  // namespace looplab
