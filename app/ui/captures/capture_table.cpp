#include "app/ui/captures/capture_table.hpp"

#include <algorithm>

#include "app/ui/captures/capture_plots.hpp"
#include "app/ui/plots/timing_panel.hpp"
#include "engine/capture/analysis.hpp"

namespace looplab {

void capture_readouts(Ui& ui, Rect rect, const Capture& capture, std::string_view name,
                      Colour colour) {
  constexpr std::array<std::string_view, 4> keys{"main_fps", "low_1_fps", "low_01_fps",
                                                 "stutter_share"};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const CaptureFigure& figure =
        *std::ranges::find(known_figures(), keys.at(i), &CaptureFigure::key);
    Rect tile = rect.column(i, keys.size(), ui.gap());
    ui.card(tile);
    ui.tooltip(tile, translated(capture.is_sampled() ? rows_are_samples : figure.help));
    tile = tile.inset(ui.px(10), ui.px(5));
    // The large font has only the characters of plain numbers.
    const bool is_estimate = i == 0 && capture.is_sampled();
    const std::string value =
        is_estimate ? fmt::format("{:.0f}", figure.get(capture)) : figure.text(capture);
    Rect head = tile.cut_top(ui.px(16));
    ui.flow(head, is_estimate ? TextView("Estimated FPS") : translated(figure.label),
            TextStyle::small, palette::muted);
    if (i == 0) ui.text(head, verbatim(name), TextStyle::small, colour, Align::right);
    ui.text(tile, verbatim(value), TextStyle::large, colour);
    ui.landmarks.state(Text("capture {}", figure.key).english(), value);
  }
}

float capture_table_width(const Ui& ui, std::size_t captures) {
  return ui.px(166 + 62 * static_cast<float>(captures));
}

// A small window leaves out the last rows.
void capture_table(Ui& ui, Rect rect, std::span<const Capture> captures) {
  rect = open_card(ui, rect);
  const std::vector<const CaptureFigure*> figures = table_figures(captures);
  const float height = std::clamp(
      std::floor(rect.height() / static_cast<float>(figures.size() + 1)), ui.px(14), ui.px(22));
  const float cells_width = std::max(rect.width() - ui.px(146), rect.width() * 0.3F);

  Rect head = rect.cut_top(height);
  const Rect titles = head.cut_right(cells_width);
  ui.text(head, "Figures", TextStyle::strong);
  for (std::size_t i = 0; i < captures.size(); ++i) {
    ui.text(titles.column(i, captures.size()), Text("{}", i + 1), TextStyle::strong,
            capture_colour(i), Align::right);
  }
  for (const CaptureFigure* figure : figures) {
    if (rect.height() < height) break;
    Rect line = rect.cut_top(height);
    ui.tooltip(line, translated(figure->help));
    const Rect cells = line.cut_right(cells_width);
    ui.text(line, translated(figure->label), TextStyle::small, palette::muted);
    for (std::size_t i = 0; i < captures.size(); ++i) {
      ui.text(cells.column(i, captures.size()), verbatim(figure->text(captures[i])),
              TextStyle::small, palette::text, Align::right);
    }
  }
}

}  // namespace looplab
