#include "app/ui/plots/plot_tabs.hpp"

#include <algorithm>
#include <utility>

#include "app/ui/plots/timing_panel.hpp"

namespace looplab {
namespace {

// In the order of PlotTabs::Tab.
constexpr std::array<TextView, 6> plot_titles{"Rates", "Timing", "Timeline",
                                              "Ticks", "Motion", "Foam"};

}  // namespace

PlotTabs::PlotTabs(Meter& meter, const Scene& scene, std::size_t& selected) : selected_(selected) {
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
    selected_ = usual < foam ? usual : rates;
  }
}

void PlotTabs::show(Ui& ui, const Layout& layout, const View& view,
                    std::vector<Command>& commands) {
  Rect strip = layout.plot_tabs;
  if (selected_ == foam && !view.scene.foam) selected_ = rates;
  tabs(ui, strip, "plots", std::span(plot_titles).first(view.scene.foam ? foam + 1 : foam),
       selected_);
  if (selected_ == rates) rates_.show(ui, strip, layout.plots, view);
  if (selected_ == timing) timing_panel(ui, strip, layout.plots, view);
  if (selected_ == timeline) timeline_.show(ui, strip, layout.plots);
  if (selected_ == ticks) ticks_.show(ui, strip, layout.plots, *view.picture.snapshot, commands);
  if (selected_ == motion) motion_.show(ui, strip, layout.plots);
  if (selected_ == foam) foam_.show(ui, strip, layout.plots, view);
}

void PlotTabs::follow(const Snapshot& snapshot) {
  if (std::exchange(epoch_, snapshot.epoch) != snapshot.epoch) motion_.clear();
}

}  // namespace looplab
