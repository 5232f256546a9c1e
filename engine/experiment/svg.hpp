// A picture for a report, and the look that all of them share.
#pragma once

#include <fmt/core.h>

#include <array>

#include "engine/core/utf8.hpp"
#include "engine/experiment/html.hpp"

namespace looplab::svg {

inline constexpr double width = 760;
inline constexpr double right = width - 28;
inline constexpr double letter_width = 7.2;  // a generous mean, at the chart's font size
inline constexpr const char* ink = "#1b222c";
inline constexpr const char* grid = "#dde2e8";
inline constexpr const char* faint = "#5b6675";

// Blue and orange come last: in the window they stand for the two threads.
inline constexpr std::array colours{"#008a64", "#b8508c", "#5548b0", "#7d7200",
                                    "#444c57", "#0072b2", "#d55e00"};
inline constexpr std::array markers{"m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "m-4.5-4.5h9v9h-9z",
                                    "m0-6l6 10h-12z", "m0-6l6 6l-6 6l-6-6z"};

inline const char* colour_of(std::size_t series) { return colours.at(series % colours.size()); }

/// At most `letters` long, cut between characters.
inline std::string shortened(std::string_view text, std::size_t letters) {
  return cut_to(text, letters) + (text.size() > letters ? "…" : "");
}

class Svg {
 public:
  void line(double x1, double y1, double x2, double y2, const char* colour, double thickness = 1,
            bool dashed = false) {
    body_ +=
        fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="{}"{}/>)"
                    "\n",
                    x1, y1, x2, y2, colour, thickness, dashed ? R"( stroke-dasharray="5 4")" : "");
  }

  void text(double x, double y, std::string_view words, const char* anchor,
            const char* colour = ink) {
    body_ += fmt::format(
        R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}" stroke="#fff" stroke-width="3" paint-order="stroke">{}</text>)"
        "\n",
        x, y + 4.5, anchor, colour, escaped(words));
  }

  /// Hollow and larger for a published value, so that ours shows inside it.
  void marker(double x, double y, std::size_t series, const char* colour, bool hollow,
              std::string_view tip = {}) {
    body_ += fmt::format(
        R"svg(<path transform="translate({:.1f} {:.1f}) scale({})" d="{}" stroke="{}" fill="{}"><title>{}</title></path>)svg"
        "\n",
        x, y, hollow ? 1.55 : 0.75, markers.at(series % markers.size()), colour,
        hollow ? "none" : colour, escaped(tip));
  }

  /// `outline` is SVG's path data.
  void path(std::string_view outline, const char* colour, double thickness, double opacity = 1) {
    body_ += fmt::format(
        R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}" stroke-opacity="{}" stroke-linejoin="round"/>)"
        "\n",
        outline, colour, thickness, opacity);
  }

  /// The next entry of a legend along the top, which wraps.
  void legend_entry(const std::string& name, std::size_t series, const char* colour, bool hollow) {
    const double needed = 40 + letter_width * static_cast<double>(name.size());
    if (legend_x_ > 8 && legend_x_ + needed > width) {
      legend_x_ = 8;
      legend_y_ += 22;
    }
    marker(legend_x_ + 8, legend_y_, series, colour, hollow);
    text(legend_x_ + 22, legend_y_, name, "start");
    legend_x_ += needed;
  }
  double below_legend() const { return legend_y_ + 22; }

  std::string finish(double height, std::string_view title) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {:.0f}" role="img" )"
        R"(font-family="Inter, sans-serif" font-size="13"><title>{}</title>)"
        R"(<rect width="100%" height="100%" fill="#fff"/>)"
        "\n{}</svg>\n",
        width, height, escaped(title), body_);
  }

 private:
  std::string body_;
  double legend_x_ = 8;
  double legend_y_ = 14;
};

}  // namespace looplab::svg
