#include "engine/figure/drawing.hpp"

#include <fmt/core.h>

#include "engine/core/wording.hpp"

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

std::string svg_element(const Drawing::Stamps& stamps) {
  std::string shape;
  for (std::size_t i = 1; i < stamps.corners.size(); ++i) {
    const Vec2 side = stamps.corners[i] - stamps.corners[i - 1];
    shape +=
        fmt::format("l{:g} {:g}", std::round(side.x * 100) / 100, std::round(side.y * 100) / 100);
  }
  std::string outline;
  for (const Vec2 centre : stamps.centres) {
    const Vec2 start = centre + stamps.corners.front();
    outline += fmt::format("M{:.1f} {:.1f}{}z", start.x, start.y, shape);
  }
  const std::string paint =
      stamps.hollow ? fmt::format(R"(fill="none" {} stroke-width="{}")",
                                  svg_paint("stroke", stamps.colour), Drawing::ring_thickness)
                    : svg_paint("fill", stamps.colour);
  return fmt::format(R"(<path d="{}" {}/>)", outline, paint);
}

std::string svg_element(const Drawing::Words& words) {
  constexpr std::array<std::string_view, 3> anchors{"start", "middle", "end"};
  // SVG gives a font's size by its em, which is less than the line height that the window uses.
  const double size = words.style == TextStyle::title  ? 17
                      : words.style == TextStyle::body ? 13
                                                       : 11.5;
  return fmt::format(
      R"svg(<text transform="translate({:.1f} {:.1f}){}" y="{:.1f}" font-size="{}"{} text-anchor="{}" {}{}>{}</text>)svg",
      words.at.x, words.at.y, words.upward ? " rotate(-90)" : "", 0.35 * size, size,
      words.style == TextStyle::title ? R"( font-weight="bold")" : "",
      anchors.at(static_cast<std::size_t>(words.align)), svg_paint("fill", words.colour),
      words.haloed ? R"( stroke="white" stroke-width="3" paint-order="stroke")" : "",
      escaped(words.text));
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string html;
  for (const char c : printable(text)) {
    if (std::string_view("&<>\"'").find(c) == std::string_view::npos) {
      html += c;
    } else {
      html += c == '&'   ? "&amp;"
              : c == '<' ? "&lt;"
              : c == '>' ? "&gt;"
              : c == '"' ? "&quot;"
                         : "&#39;";
    }
  }
  return html;
}

std::string svg_of(const Drawing& drawing) {
  std::string text = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(role="img" font-family="Inter, Arial, sans-serif" stroke-linejoin="round">
<title>{2}</title>
<rect width="{0}" height="{1}" fill="white"/>
)",
      drawing.size.x, drawing.size.y, escaped(drawing.title));
  for (const auto& part : drawing.parts)
    text += std::visit([](const auto& each) { return svg_element(each); }, part) + '\n';
  for (const auto& [at, tip] : drawing.tips) {
    text += fmt::format(
        R"(<circle cx="{:.1f}" cy="{:.1f}" r="8" fill-opacity="0"><title>{}</title></circle>)"
        "\n",
        at.x, at.y, escaped(tip));
  }
  return text + "</svg>\n";
}

}  // namespace looplab
