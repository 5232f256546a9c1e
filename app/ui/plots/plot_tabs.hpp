// The row of tabs under the scene, and the plots of the selected one. Main thread only.
#pragma once

#include "app/ui/code/code_panel.hpp"
#include "app/ui/graph/graph_panel.hpp"
#include "app/ui/kit/layout.hpp"
#include "app/ui/plots/foam_panel.hpp"
#include "app/ui/plots/latency_panel.hpp"
#include "app/ui/plots/motion_panel.hpp"
#include "app/ui/plots/rates_panel.hpp"
#include "app/ui/plots/ticks_panel.hpp"
#include "app/ui/plots/timeline_panel.hpp"
#include "engine/metrics/meter.hpp"

namespace looplab {

class PlotTabs {
 public:
  /// The preferences store these numbers, so a new tab goes at the end. `motion` is the Graph tab
  /// with its ready-made plots.
  enum Tab : std::size_t { rates, timing, timeline, ticks, motion, foam, code, graph, latency };

  /// `selected` is the caller's, so that it can be remembered from one start to the next.
  PlotTabs(Meter& meter, const Scene& scene, std::size_t& selected);
  PlotTabs(const PlotTabs&) = delete;
  PlotTabs& operator=(const PlotTabs&) = delete;

  /// Selects the tab that the scene is about, or else `usual`.
  void select_for(const Scene& scene, std::size_t usual);

  /// The layout with the plots as the user has left that `panel`. A game that is played has a panel
  /// of its own, which starts folded.
  Layout make_room(Ui& ui, const Layout& usual, PanelName panel);
  /// A bare layout has no tabs. This list stands in for them, cut off the bottom of `column`.
  void show_list(Ui& ui, Rect& column, const View& view);
  /// A phone shows either the world or the plots. This button chooses.
  void show_switch(Ui& ui, Rect rect);
  void show(Ui& ui, const Layout& layout, const View& view, std::vector<Command>& commands);
  GraphPanel& graph_panel() { return graph_; }
  /// For another scene.
  void restart();
  /// Call it with each frame's snapshot. A new world starts the motion plots again.
  void follow(const Snapshot& snapshot);

 private:
  /// The Graph tab opens on its ready-made plots, until the user has one of their own.
  void choose(std::size_t tab);
  /// Cuts its room off the right of `strip`.
  void choose_graphs(Ui& ui, Rect& strip);

  std::size_t& selected_;
  std::string_view panel_;  ///< of this frame
  std::uint32_t epoch_ = 0;
  bool scene_is_new_ = false;
  bool replace_world_ = false;  ///< on a phone
  RatesPanel rates_;
  TimelinePanel timeline_;
  LatencyPanel latency_;
  TicksPanel ticks_;
  MotionPanel motion_;
  FoamPanel foam_;
  CodePanel code_;
  GraphPanel graph_;
};

}  // namespace looplab
