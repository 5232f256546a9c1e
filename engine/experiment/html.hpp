// Text as HTML or SVG.
#pragma once

#include <string>

#include "engine/core/wording.hpp"

namespace looplab {

/// Safe between tags and within a quoted attribute.
inline std::string escaped(std::string_view text) {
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

/// A self-contained page. Only `body` is HTML already.
std::string report_page(std::string_view kind, std::string_view title, std::string_view lead,
                        std::string_view body);

}  // namespace looplab
