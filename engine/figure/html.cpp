#include "engine/figure/html.hpp"

#include <fmt/core.h>

#include "engine/core/assets.hpp"

namespace looplab {

std::string report_figure(const Figure& figure, std::string_view caption) {
  constexpr Vec2 most{760, 1e6};  // the page's width in report.css
  return fmt::format("<figure><h2>{}</h2>\n{}<figcaption>{}</figcaption></figure>\n",
                     escaped(figure.title.english()), svg_of(lay_out(figure, Medium::report, most)),
                     caption);
}

std::string report_page(std::string_view kind, std::string_view title, std::string_view lead,
                        std::string_view body) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{0} – Looplab</title>\n<style>\n{1}</style>\n</head>\n<body>\n"
      "<p class=\"kind\">{2}</p>\n<h1>{0}</h1>\n<p class=\"lead\">{3}</p>\n{4}</body>\n</html>\n",
      escaped(title), find_asset("report.css").value(), escaped(kind), escaped(lead), body);
}

}  // namespace looplab
