#include "app/ui/sandbox/published_card.hpp"

#include "app/ui/kit/widgets.hpp"
#include "engine/figure/axis.hpp"

namespace looplab {
namespace {

Text published_note(const PublishedExperiment& experiment, const View& view, const Budget& budget) {
  if (view.calibrating)
    return Text("Timing this computer against the phone. The world waits for about 3 s.");
  if (!experiment.cell_of(view.settings))
    return Text("Nothing was published for these settings. Choose a load from the list.");
  // The emulation is fitted without a window, and a software driver draws slowly.
  constexpr double slow_drawing_ms = 4;
  if (const auto main = budget.of(Lane::main); main && main->drawing_ms > slow_drawing_ms)
    return Text("Drawing this window adds {:.0f} ms to each frame, so our Main FPS can be lower.",
                main->drawing_ms);
  if (PublishedExperiment::is_fitted(view.settings))
    return Text(
        "The emulation is fitted to this case. Choose Single thread or another load to test it.");
  return Text("The emulation is not fitted to this case. Compare the figures over the plot.");
}

void load_list(Ui& ui, Rect rect, const PublishedExperiment& experiment, const View& view,
               Settings& wanted) {
  constexpr std::size_t most = 8;
  const auto cells = std::span(experiment.cells()).first(std::min(experiment.cells().size(), most));
  std::array<Text, most> texts;
  std::array<TextView, most> labels;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::string overload = tick_label(cells[i].overload);
    texts[i] = rect.width() < ui.px(240)
                   ? Text("{}, {} objects", overload, cells[i].objects)
                   : Text("Overload {}, {} objects", overload, cells[i].objects);
    labels[i] = texts[i];
  }
  const std::size_t selected =
      experiment.cell_of(view.calibrating ? experiment.first_settings() : view.settings)
          .value_or(cells.size());
  if (const auto chosen =
          dropdown(ui, rect, "published load", std::span(labels).first(cells.size()), selected))
    wanted = experiment.with_cell(wanted, cells[*chosen]);
}

}  // namespace

bool published_card(Ui& ui, Stack& stack, const PublishedExperiment& experiment, const View& view,
                    const Budget& budget, Settings& wanted) {
  constexpr TextView credit =
      "One thread against two, on an iPhone 5s. Kim Suntae, LINE Engineering, 2016.";
  const Text note = published_note(experiment, view, budget);
  const float width = stack.row(0, 0).width() - 2 * ui.gap();
  const float credit_height = ui.paragraph_height(width, credit, TextStyle::small);
  const float note_height = std::max(ui.paragraph_height(width, note, TextStyle::small), ui.px(30));
  Rect card = stack.row(credit_height + note_height + ui.px(112), ui.gap());
  ui.rounded(card, palette::card);
  card = card.inset(ui.gap());
  ui.text(card.cut_top(ui.px(18), ui.px(2)), "Published experiment", TextStyle::strong);
  ui.paragraph(card.cut_top(credit_height, ui.px(6)), credit, TextStyle::small, palette::muted);
  load_list(ui, card.cut_top(ui.px(28), ui.px(6)), experiment, view, wanted);
  ui.paragraph(card, note, TextStyle::small, view.calibrating ? palette::warning : palette::text);
  return button(ui, card.cut_bottom(ui.px(30)),
                {.label = "Back to my scene",
                 .help = "Go back to the scene and the settings that you had before.",
                 .enabled = !view.calibrating});
}

}  // namespace looplab
