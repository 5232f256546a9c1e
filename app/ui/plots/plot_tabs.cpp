#include "app/ui/plots/plot_tabs.hpp"

#include <algorithm>
#include <utility>

#include "app/ui/plots/timing_panel.hpp"

namespace looplab {
namespace {

/// The tabs that have something to show, from left to right. The two that come and go are last.
struct OfferedTabs {
  OfferedTabs(const Scene& scene, const Settings& settings) {
    if (!scene.actors.empty() || settings.ticks > 0) add(PlotTabs::ticks, "Ticks");
    if (scene.foam) add(PlotTabs::foam, "Foam");
  }

  void add(PlotTabs::Tab tab, TextView title) {
    tabs.at(count) = tab;
    all_titles.at(count++) = title;
  }
  std::span<const TextView> titles() const { return std::span(all_titles).first(count); }
  /// `count` for one that is not offered.
  std::size_t place_of(std::size_t tab) const {
    const auto offered = std::span(tabs).first(count);
    return std::ranges::find(offered, tab == PlotTabs::motion ? PlotTabs::graph : tab) -
           offered.begin();
  }

  std::array<std::size_t, 8> tabs{PlotTabs::rates,   PlotTabs::timing, PlotTabs::timeline,
                                  PlotTabs::latency, PlotTabs::code,   PlotTabs::graph};
  std::array<TextView, 8> all_titles{"Rates", "Timing", "Timeline", "Latency", "Code", "Graph"};
  std::size_t count = 6;
};

/// A game needs all of a phone.
Layout without_controls(const Ui& ui, Layout layout) {
  layout.page = layout.scene = layout.body;
  layout.controls.min.x = layout.controls.max.x;
  layout.plots = layout.scene.cut_bottom(ui.px(52) + ui.gap()).inset(ui.gap(), ui.tight());
  return layout;
}

/// On its side, a phone gives the plots the room of the controls too.
Layout without_world(const Ui& ui, Layout layout) {
  if (!ui.upright()) {
    layout.page = layout.body;
    layout.controls.min.x = layout.controls.max.x;
  }
  layout.scene = {layout.page.min, layout.page.min};
  layout.plots = layout.page.inset(ui.gap(), 0);
  layout.plots.cut_bottom(ui.gap());
  layout.plot_tabs = layout.plots.cut_top(ui.px(44));
  return layout;
}

}  // namespace

PlotTabs::PlotTabs(Meter& meter, const Scene& scene, std::size_t& selected)
    : selected_(selected), code_(meter), graph_(meter) {
  select_for(scene, selected_);
  meter.add_observer(motion_);
  meter.add_observer(timeline_);
  meter.add_observer(latency_);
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
    selected_ = usual <= latency && usual != foam ? usual : rates;
  }
}

Layout PlotTabs::make_room(Ui& ui, const Layout& usual, PanelName panel) {
  if (ui.phone())
    return replace_world_      ? without_world(ui, usual)
           : ui.player.playing ? without_controls(ui, usual)
                               : usual;
  if (ui.player.playing) panel = {"game plots", true};
  panel_ = panel.name;
  Layout layout = usual.with_plot_panel(ui, panel,
                                        selected_ == code       ? CodePanel::height(ui)
                                        : selected_ == timeline ? timeline_.height(ui)
                                                                : 0);
  // All but the rates have controls or a caption in the row of the tabs.
  if (layout.bare && selected_ != rates) layout.plot_tabs.min.y = layout.scene.max.y -= ui.px(32);
  return layout;
}

void PlotTabs::choose(std::size_t tab) {
  if (tab == graph && (selected_ == graph || selected_ == motion)) return;
  selected_ = tab == graph && graph_.data.quantities().empty() ? motion : tab;
}

void PlotTabs::choose_graphs(Ui& ui, Rect& strip) {
  constexpr std::array<TextView, 2> kinds{"Ready-made", "Your own"};
  const Rect rect = strip.cut_right(ui.px(180), ui.gap()).inset(0, ui.tight());
  ui.tooltip(rect,
             "Position, speed, energy and the solver's error; or any quantity that you choose.");
  if (const auto kind =
          segments(ui, rect, "graphs", kinds, selected_ == graph ? 1 : 0, TextStyle::small))
    selected_ = *kind == 1 ? graph : motion;
}

void PlotTabs::show_list(Ui& ui, Rect& column, const View& view) {
  const OfferedTabs offered(view.scene, view.settings);
  Rect line = column.cut_bottom(ui.px(36)).inset(ui.pad(), 0);
  line.cut_bottom(ui.gap());
  ui.flow(line, "Plot", TextStyle::body, palette::muted);
  if (const auto chosen =
          dropdown(ui, line, "plots", offered.titles(), offered.place_of(selected_)))
    choose(offered.tabs.at(*chosen));
}

void PlotTabs::show_switch(Ui& ui, Rect rect) {
  if (button(ui, rect,
             {"Plots",
              "Show the plots in place of the world, or the world again.",
              Icon::plot,
              {},
              replace_world_}))
    replace_world_ = !replace_world_;
}

void PlotTabs::show(Ui& ui, const Layout& layout, const View& view,
                    std::vector<Command>& commands) {
  Rect strip = layout.plot_tabs;
  const OfferedTabs offered(view.scene, view.settings);
  if (offered.place_of(selected_) == offered.count) selected_ = rates;
  if (ui.phone() && layout.scene.height() > 0) {
    rate_numbers(ui, layout.plots, view);
    return;
  }
  std::size_t chosen = offered.place_of(selected_);
  if (layout.plots.height() <= 0) {
    chosen = offered.count;  // none is marked
    if (tabs(ui, strip, "plots", offered.titles(), chosen)) {
      choose(offered.tabs.at(chosen));
      unfold(ui, panel_);
    }
    rates_in_a_line(ui, strip, view);
    return;
  }
  if (ui.compact()) {
    const Rect list = strip.cut_left(ui.px(132), ui.gap()).inset(0, ui.tight());
    chosen = dropdown(ui, list, "plots", offered.titles(), chosen).value_or(chosen);
  } else if (!layout.bare) {
    tabs(ui, strip, "plots", offered.titles(), chosen);
  }
  const std::size_t shown = selected_;  // the layout is for that one
  choose(offered.tabs.at(chosen));
  ui.landmarks.place("plots", {}, layout.plots);
  if (shown != rates && shown != code && layout.plots.width() < ui.px(600)) {
    needs_room(ui, layout.plots,
               "This plot needs more room. Turn the phone, or use a larger window.");
    return;
  }
  if (shown == rates) rates_.show(ui, strip, layout.plots, view);
  if (shown == timing) timing_panel(ui, strip, layout.plots, view);
  if (shown == timeline) timeline_.show(ui, strip, layout.plots);
  if (shown == latency) latency_.show(ui, strip, layout.plots, view);
  if (shown == ticks) ticks_.show(ui, strip, layout.plots, *view.picture.snapshot, commands);
  if (shown == motion || shown == graph) choose_graphs(ui, strip);
  if (shown == motion) motion_.show(ui, strip, layout.plots);
  if (shown == foam) foam_.show(ui, strip, layout.plots, view);
  if (shown == graph) graph_.show(ui, strip, layout.plots, *view.picture.snapshot);
  if (shown == code) code_.show(ui, strip, layout.plots, view.settings);
}

void PlotTabs::restart() {
  timeline_.clear();
  latency_.clear();
  foam_.clear();
  graph_.restart();
  scene_is_new_ = true;
}

void PlotTabs::follow(const Snapshot& snapshot) {
  graph_.follow_grip(snapshot);
  if (std::exchange(epoch_, snapshot.epoch) == snapshot.epoch) return;
  motion_.start_epoch(snapshot.epoch);
  if (std::exchange(scene_is_new_, false)) motion_.count_from(snapshot.simulated);
}

}  // namespace looplab
