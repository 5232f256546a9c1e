// The Graph tab: choose quantities of the world, its bodies and its joints, and plot them.
// Main thread only.
#pragma once

#include "app/tools/editor.hpp"
#include "app/ui/graph/graph_plot.hpp"
#include "engine/metrics/meter.hpp"

namespace looplab {

class GraphPanel {
 public:
  explicit GraphPanel(Meter& meter) { meter.add_observer(data); }

  // What the user selects or picks up is what the next quantity will belong to.
  void follow_selection(const Selection& selection);
  void follow_grip(const Snapshot& snapshot);

  /// For another scene.
  void restart();
  // A guest in the world gets an empty graph, and the edited scene then gets its own back.
  void put_aside() { own_ = data; }
  /// Before the world restarts. Traces that were kept of the guest take the place of that graph.
  void end_guest();
  void bring_back();
  void drop_what_is_aside() { own_.reset(); }
  /// Only one of the two can have traces to lose.
  GraphData& data_at_risk() { return has_traces_aside() ? *own_ : data; }

  void show(Ui& ui, Rect strip, Rect rect, const Snapshot& snapshot);

  GraphData data;

 private:
  bool has_traces_aside() const { return own_ && own_->has_unsaved_traces(); }
  /// True if the graph is to be exported.
  bool show_buttons(Ui& ui, Rect strip);
  void choose_subject(Ui& ui, Rect& row, const Snapshot& snapshot);
  void add_quantity(Ui& ui, Rect rect, const Snapshot& snapshot);
  void choose_x_axis(Ui& ui, Rect row);
  void list_quantities(Ui& ui, Rect& rest);
  void list_kept(Ui& ui, Rect& rest);

  std::optional<GraphData> own_;
  GraphPlot plot_;
  Subject subject_;
  Subject selected_;
  BodyId gripped_;
};

}  // namespace looplab
