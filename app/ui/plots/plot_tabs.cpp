#include "app/ui/plots/plot_tabs.hpp"

#include <algorithm>
#include <utility>

#include "app/ui/plots/timing_panel.hpp"

namespace looplab {
namespace {

// From left to right. Foam is the last, since it is left out for a scene without foam.
constexpr std::array<TextView, 7> plot_titles{"Rates", "Timing", "Timeline", "Code",
                                              "Ticks", "Motion", "Foam"};
constexpr std::array tab_order{PlotTabs::rates, PlotTabs::timing, PlotTabs::timeline,
                               PlotTabs::code,  PlotTabs::ticks,  PlotTabs::motion,
                               PlotTabs::foam};

}  // namespace

PlotTabs::PlotTabs(Meter& meter, const Scene& scene, std::size_t& selected)
    : selected_(selected), code_(meter) {
  select_for(scene, selected_);
  meter.add_observer(motion_);
  meter.add_observer(timeline_);
  meter.add_observer(foam_);
}

void PlotTabs::select_for(const Scene& scene, std::size_t usual) {
  const auto has_components = [](const ActorSpec& actor) { return !actor.components.empty(); };
  if (scene.foam) {
    selected_ = foam;
  } else if (scene.settings.watch != 0) {
    selected_ = motion;
  } else if (std::ranges::any_of(scene.actors, has_components)) {
    selected_ = ticks;
  } else {
    selected_ = usual <= code && usual != foam ? usual : rates;
  }
}

Layout PlotTabs::make_room(const Ui& ui, const Layout& usual) const {
  return selected_ == code ? usual.with_plots_of(ui, CodePanel::height(ui)) : usual;
}

void PlotTabs::show(Ui& ui, const Layout& layout, const View& view,
                    std::vector<Command>& commands) {
  Rect strip = layout.plot_tabs;
  if (selected_ == foam && !view.scene.foam) selected_ = rates;
  std::size_t place = std::ranges::find(tab_order, selected_) - tab_order.begin();
  tabs(ui, strip, "plots",
       std::span(plot_titles).first(plot_titles.size() - (view.scene.foam ? 0 : 1)), place);
  const std::size_t shown =
      std::exchange(selected_, tab_order.at(place));  // the layout is for that one
  if (shown == rates) rates_.show(ui, strip, layout.plots, view);
  if (shown == timing) timing_panel(ui, strip, layout.plots, view);
  if (shown == timeline) timeline_.show(ui, strip, layout.plots);
  if (shown == ticks) ticks_.show(ui, strip, layout.plots, *view.picture.snapshot, commands);
  if (shown == motion) motion_.show(ui, strip, layout.plots);
  if (shown == foam) foam_.show(ui, strip, layout.plots, view);
  if (shown == code) code_.show(ui, strip, layout.plots, view.settings);
}

void PlotTabs::follow(const Snapshot& snapshot) {
  if (std::exchange(epoch_, snapshot.epoch) != snapshot.epoch) motion_.clear();
}

}  // namespace looplab
