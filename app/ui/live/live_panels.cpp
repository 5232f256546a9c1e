#include "app/ui/live/live_panels.hpp"

#include "app/ui/kit/setting_control.hpp"
#include "app/ui/kit/toolbar.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

Text world_status(const View& view) {
  const Snapshot& snapshot = *view.picture.snapshot;
  const auto asleep = std::ranges::count(snapshot.bodies, true, &BodyView::asleep);
  const int count = snapshot.census.bodies;
  Text bodies = count == 1 ? Text("1 body") : Text("{} bodies", with_thousands(count));
  if (asleep > 0) bodies = Text("{}, {} asleep", bodies, with_thousands(asleep));
  // Only the usual engine, Box2D 2.4, goes without saying.
  const EngineAbout& engine = about(snapshot.engine);
  if (snapshot.engine != EngineKind::box2d || !engine.version.starts_with('2'))
    bodies = Text("{}  ·  {}", engine.title(), bodies);
  const Text status("{}  ·  step {}  ·  {:.1f} s dropped", bodies, with_thousands(snapshot.step),
                    to_seconds(view.history.dropped()));
  return view.paused ? Text("Paused  ·  {}", status) : status;
}

}  // namespace

LivePanels::LivePanels(LiveWorld& world, Meter& meter, Editor& editor, Preferences& preferences)
    : tools(editor, preferences.tools),
      plots(meter, editor.scene(), preferences.plot_tab),
      world_(world),
      editor_(editor) {}

void LivePanels::load(Ui& ui, const std::shared_ptr<const Scene>& scene, TextView name,
                      const Settings& settings, bool paused) {
  world_.load(ui, scene, name, settings, paused);
  tools.restart();
  plots.restart();
  plots.select_for(*scene, PlotTabs::rates);
}

void LivePanels::load_opened_scene(Ui& ui, bool paused) {
  Settings settings = editor_.scene().settings;
  if (settings.engine == Settings{}.engine) settings.engine = own_settings().engine;
  settings = settings.with_load(own_settings().load);
  guest_ = Guest::none;
  plots.graph_panel().drop_what_is_aside();
  load(ui, editor_.shared_scene(), editor_.name(), settings, paused);
}

void LivePanels::lend(Ui& ui, Guest guest, const std::shared_ptr<const Scene>& scene, TextView name,
                      const Settings& settings) {
  if (std::exchange(guest_, guest) == Guest::none) {
    own_settings_ = world_.runner().settings();
    plots.graph_panel().put_aside();
  }
  load(ui, scene, name, settings, false);
}

void LivePanels::take_back(Ui& ui) {
  if (std::exchange(guest_, Guest::none) == Guest::none) return;
  plots.graph_panel().end_guest();
  load(ui, editor_.shared_scene(), editor_.name(), own_settings_, false);
  plots.graph_panel().bring_back();
}

void LivePanels::show_toolbar(Ui& ui, const Layout& layout, const View& view,
                              std::vector<Action>& actions) {
  Toolbar toolbar(ui, layout, actions);
  toolbar.transport(view.paused, "Pause, and take one physics step.");
  if (ui.phone()) {
    plots.show_switch(ui, toolbar.rest.cut_right(ui.px(40), ui.px(6)));
  } else {
    toolbar.right(
        {"Export CSV", "Save the measurements as a table, in a place that you choose.", Icon::save},
        Action::export_as);
  }
  toolbar.timing_badge(view.settings);
}

void LivePanels::show_stage(Ui& ui, Rect stage, bool edited, std::vector<Action>& actions) {
  if (stage.height() > 0) world_.show_play_bar(ui, stage, actions);
  scene_clicked_ = world_.read_pointer(ui, stage, tools.has_pointer(), edited);
}

void LivePanels::show(Ui& ui, const Layout& layout, const View& view, TextView about) {
  plots.show(ui, layout, view, world_.commands());
  status_bar(ui, layout, about, world_status(view));
}

void LivePanels::perform(Ui& ui, Action action, Settings& wanted) {
  apply_if_available(ui, action, world_.runner().scene(), wanted);
  world_.configure(ui, wanted);  // at once, so that a step or a reset after it sees it
  if (action == Action::undo || action == Action::redo || action == Action::dismiss ||
      action == Action::reset)
    tools.restart();
  // A guest's world must not get the edited scene's changes.
  if (action == Action::undo && guest_ == Guest::none) editor_.undo();
  if (action == Action::redo && guest_ == Guest::none) editor_.redo();
  world_.perform(ui, action);
}

void LivePanels::end_frame(Ui& ui, const Settings& wanted) {
  world_.configure(ui, wanted);
  world_.post_commands(ui);
  GraphPanel& graph = plots.graph_panel();
  graph.follow_selection(editor_.selection);
  if (graph.data.has_new_quantities()) graph.data.expect(world_.watch(graph.data.quantities()));
  if (const auto problem = editor_.take_problem()) ui.warn(*problem);
}

void LivePanels::draw(Ui& ui) {
  world_.warn_of_limits(ui);
  plots.follow(*world_.runner().picture().snapshot);
  tools.draw(ui, world_.scene_panel().projection());
  const Escape* escape = world_.draw_escape_marks(ui, "Click to replay it");
  if (escape != nullptr && scene_clicked_) clicked_escape_ = *escape;
}

}  // namespace looplab
