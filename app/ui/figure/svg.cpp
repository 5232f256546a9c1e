#include "app/ui/figure/svg.hpp"

#include <fmt/core.h>

#include "engine/experiment/html.hpp"

namespace looplab {
namespace {

/// The attributes for a "fill" or a "stroke".
std::string svg_paint(std::string_view what, Colour colour) {
  std::string text = fmt::format(R"({}="#{:02x}{:02x}{:02x}")", what, colour & 0xFF,
                                 colour >> 8 & 0xFF, colour >> 16 & 0xFF);
  if (channel(colour, 3) < 1)
    text += fmt::format(R"( {}-opacity="{:.2f}")", what, channel(colour, 3));
  return text;
}

std::string svg_element(const Drawing::Line& line) {
  std::string points;
  for (const Vec2 point : line.points) points += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  return fmt::format(R"(<polyline points="{}" fill="none" {} stroke-width="{}"{}/>)", points,
                     svg_paint("stroke", line.colour), line.thickness,
                     line.dashed ? R"( stroke-dasharray="4 3")" : "");
}

std::string svg_element(const Drawing::Box& box) {
  return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}/>)",
                     box.rect.min.x, box.rect.min.y, box.rect.width(), box.rect.height(),
                     svg_paint("fill", box.colour));
}

std::string svg_element(const Drawing::Disc& disc) {
  const std::string paint =
      disc.hollow ? fmt::format(R"(fill="none" {} stroke-width="{}")",
                                svg_paint("stroke", disc.colour), Drawing::ring_thickness)
                  : svg_paint("fill", disc.colour);
  return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" {}/>)", disc.centre.x, disc.centre.y,
                     disc.radius, paint);
}

std::string svg_element(const Drawing::Words& words) {
  constexpr std::array<std::string_view, 3> anchors{"start", "middle", "end"};
  // SVG gives a font's size by its em, which is less than the line height that the window uses.
  const double size = words.style == TextStyle::title  ? 17
                      : words.style == TextStyle::body ? 13
                                                       : 11.5;
  return fmt::format(
      R"svg(<text transform="translate({:.1f} {:.1f}){}" y="{:.1f}" font-size="{}"{} text-anchor="{}">{}</text>)svg",
      words.at.x, words.at.y, words.upward ? " rotate(-90)" : "", 0.35 * size, size,
      words.style == TextStyle::title ? R"( font-weight="bold")" : "",
      anchors.at(static_cast<std::size_t>(words.align)), escaped(words.text));
}

}  // namespace

std::string svg_of(const Drawing& drawing) {
  std::string text = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="Inter, Arial, sans-serif" stroke-linejoin="round" {2}>
<rect width="{0}" height="{1}" fill="white"/>
)",
      Drawing::size.x, Drawing::size.y, svg_paint("fill", drawing_ink));
  for (const auto& part : drawing.parts)
    text += std::visit([](const auto& each) { return svg_element(each); }, part) + '\n';
  return text + "</svg>\n";
}

}  // namespace looplab
