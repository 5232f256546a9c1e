#include "app/ui/sandbox/published.hpp"

#include <algorithm>

#include "app/ui/kit/widgets.hpp"
#include "engine/experiment/experiment_file.hpp"
#include "engine/figure/axis.hpp"
#include "engine/load/load_options.hpp"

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

PublishedExperiment::PublishedExperiment() {
  for (const char* name : {"overload", "objects"}) {
    const Experiment experiment = load_experiment(name);
    scene_ = experiment.scene;
    first_ = experiment.base;
    for (const PublishedValue& value : experiment.published) {
      Settings where;
      for (const auto& [setting, number] : value.where) setting->set(where, number);
      const Cell cell{where.overload, where.objects};
      if (std::ranges::count(cells_, cell) == 0) cells_.push_back(cell);
      values_.push_back(value);
    }
  }
  first_.mode = Mode::multi;
  first_.overload = phone::multiplies;
  first_.objects = cells_.front().objects;
}

Settings PublishedExperiment::with_cell(const Settings& settings, const Cell& cell) const {
  Settings wanted = first_;
  for (const Setting& setting : all_settings()) {
    const bool is_ours = setting.group == SettingGroup::overlays ||
                         setting.group == SettingGroup::run || setting.name.ends_with("-factor") ||
                         setting.name == "mode" || setting.name == "vsync";
    if (is_ours) setting.set(wanted, setting.get(settings));
  }
  wanted.multiply_ns = settings.multiply_ns;
  wanted.reference_step_ms = settings.reference_step_ms;
  wanted.overload = cell.overload;
  wanted.objects = cell.objects;
  return wanted;
}

std::optional<std::size_t> PublishedExperiment::cell_of(const Settings& settings) const {
  const auto cell = std::ranges::find(cells_, Cell{settings.overload, settings.objects});
  if (cell == cells_.end() || with_cell(settings, *cell) != settings) return std::nullopt;
  return cell - cells_.begin();
}

PublishedRates PublishedExperiment::rates_for(const Settings& settings) const {
  PublishedRates rates;
  if (!cell_of(settings)) return rates;
  const auto holds = [&](const SettingValue& each) {
    return each.setting->get(settings) == each.value;
  };
  for (const PublishedValue& value : values_) {
    if (!std::ranges::all_of(value.where, holds)) continue;
    if (value.metric->key == "main_fps") rates.main_fps = value.value;
    if (value.metric->key == "sim_fps") rates.sim_fps = value.value;
  }
  return rates;
}

bool PublishedExperiment::is_fitted(const Settings& settings) {
  return settings.has_simulator() &&
         (settings.overload == phone::multiplies || settings.objects == phone::objects);
}

bool published_card(Ui& ui, Stack& stack, const PublishedExperiment& experiment, const View& view,
                    const Budget& budget, Settings& wanted) {
  constexpr TextView credit =
      "One thread against two, on an iPhone 5s. Kim Suntae, LINE Engineering, 2016.";
  const Text note = published_note(experiment, view, budget);
  const float width = stack.row(0, 0).width() - 2 * ui.gap();
  const float credit_height = ui.paragraph_height(width, credit, TextStyle::small);
  const float note_height = std::max(ui.paragraph_height(width, note, TextStyle::small), ui.px(30));
  Rect card = stack.row(credit_height + note_height + ui.px(54) + ui.control(28) + ui.control(30),
                        ui.gap());
  ui.rounded(card, palette::card);
  card = card.inset(ui.gap());
  ui.text(card.cut_top(ui.px(18), ui.px(2)), "Published experiment", TextStyle::strong);
  ui.paragraph(card.cut_top(credit_height, ui.px(6)), credit, TextStyle::small, palette::muted);
  load_list(ui, card.cut_top(ui.control(28), ui.px(6)), experiment, view, wanted);
  ui.paragraph(card, note, TextStyle::small, view.calibrating ? palette::warning : palette::text);
  return button(ui, card.cut_bottom(ui.control(30)),
                {.label = "Back to my scene",
                 .help = "Go back to the scene and the settings that you had before.",
                 .enabled = !view.calibrating});
}

}  // namespace looplab
