#include "app/ui/graph/graph_panel.hpp"

#include "app/ui/kit/form.hpp"
#include "app/ui/kit/widgets.hpp"

namespace looplab {
namespace {

using Kind = Subject::Kind;

Subject subject_of(const BodyView& body, const Scene& scene) {
  if (body.form < scene.bodies.size()) return {Kind::body, scene.bodies[body.form].id};
  return {Kind::loose_body, 0, body.id};
}

/// With that number, or without one the first of its kind that moves. None if there is no such.
std::optional<Subject> find_subject(Kind kind, std::optional<int> number,
                                    const Snapshot& snapshot) {
  const Scene& scene = *snapshot.geometry->scene;
  if (kind == Kind::world) return Subject{};
  if (kind == Kind::joint) {
    const auto joint = std::ranges::find_if(
        scene.joints, [&](const JointSpec& each) { return each.id == number.value_or(each.id); });
    return joint != scene.joints.end() ? std::optional(Subject{kind, joint->id}) : std::nullopt;
  }
  for (const BodyView& body : snapshot.bodies) {
    const Subject subject = subject_of(body, scene);
    const int own = kind == Kind::body ? subject.id : static_cast<int>(body.id.index) + 1;
    if (subject.kind == kind && (number ? own == number : body.look != BodyLook::scenery))
      return subject;
  }
  return std::nullopt;
}

}  // namespace

void GraphPanel::follow_selection(const Selection& selection) {
  Subject now;
  if (selection.joint != 0) now = {Kind::joint, selection.joint};
  if (selection.bodies.size() == 1) now = {Kind::body, *selection.bodies.begin()};
  if (std::exchange(selected_, now) != now && now.kind != Kind::world) subject_ = now;
}

void GraphPanel::follow_grip(const Snapshot& snapshot) {
  const BodyId held = snapshot.grip ? snapshot.grip->body : BodyId{};
  if (std::exchange(gripped_, held) == held) return;
  const auto body = std::ranges::find(snapshot.bodies, held, &BodyView::id);
  if (body != snapshot.bodies.end()) subject_ = subject_of(*body, *snapshot.geometry->scene);
}

void GraphPanel::restart() {
  data.clear();
  plot_.plot_against(Trace::time);
  subject_ = {};
}

void GraphPanel::end_guest() {
  if (data.has_unsaved_traces()) put_aside();
}

void GraphPanel::bring_back() {
  if (!own_) return;
  data = *std::exchange(own_, std::nullopt);
  data.start_again();
}

void GraphPanel::show(Ui& ui, Rect strip, Rect rect, const Snapshot& snapshot) {
  const bool save = show_buttons(ui, strip);
  Rect list = rect.cut_left(std::min(ui.px(330), std::round(rect.width() * 0.42F)), ui.gap());
  ui.card(list);
  list = list.inset(ui.gap(), ui.px(6));
  Rect row = list.cut_top(ui.px(24), ui.tight());
  choose_subject(ui, row, snapshot);
  add_quantity(ui, row, snapshot);
  choose_x_axis(ui, list.cut_bottom(ui.px(24), ui.px(2)));
  list_quantities(ui, list);
  list_kept(ui, list);

  ui.card(rect);
  rect = rect.inset(ui.pad(), ui.px(6));
  if (!data.quantities().empty()) {
    plot_.show(ui, rect, data, save);
  } else {
    ui.paragraph(rect.inset(ui.px(20)),
                 "Choose the world, a body or a joint, and add a quantity of it. To choose a body, "
                 "you can also drag it.",
                 TextStyle::body, palette::muted);
  }
  ui.landmarks.state(
      "graph",
      Text("{} series, {} kept", data.quantities().size(), data.traces().size() - 1).english());
  ui.landmarks.state("graph rows", std::to_string(data.traces()[0].rows.size()));
}

bool GraphPanel::show_buttons(Ui& ui, Rect strip) {
  strip = strip.inset(0, ui.px(3));
  const auto cut = [&](const Button& look) {
    return button(ui, strip.cut_right(button_width(ui, look), ui.tight()), look);
  };
  const bool save = cut({.label = "Export…",
                         .help = "Save this graph as a CSV, SVG or PNG file.",
                         .enabled = !data.quantities().empty()});
  if (cut({.label = "Keep trace",
           .help = has_traces_aside()
                       ? TextView("First export or forget the traces of your own scene.")
                       : TextView("Keep these curves, to compare them with another run. Up to "
                                  "three can be kept."),
           .enabled = data.can_keep() && !has_traces_aside()})) {
    data.keep();
    ui.notify("The trace is kept. Change the loop or the engine, and press Reset to run it again.");
  }
  if (cut({.label = "Fit",
           .help = "Show all of the graph. Over it, the wheel zooms and a drag pans.",
           .enabled = plot_.zoomed()}))
    plot_.fit();
  return save;
}

void GraphPanel::choose_subject(Ui& ui, Rect& row, const Snapshot& snapshot) {
  constexpr std::array<TextView, 4> kinds{"World", "Body", "Joint", "Crowd"};
  const auto choose = [&](Kind kind, std::optional<int> number) {
    const std::optional<Subject> found = find_subject(kind, number, snapshot);
    subject_ = found.value_or(subject_);
    const TextView name = kinds.at(static_cast<std::size_t>(kind));
    if (found) ui.clear_warning();
    if (!found && number) ui.warn(Text("{} {} is not in this world.", name, *number));
    if (!found && !number) ui.warn(Text("{}: this world has none.", name));
  };
  const Rect list = row.cut_left(ui.px(96), ui.tight());
  ui.tooltip(list, "Whose quantity to add. Crowd also covers the balls of an emitter.");
  if (const auto kind =
          dropdown(ui, list, "subject", kinds, static_cast<std::size_t>(subject_.kind)))
    choose(static_cast<Kind>(*kind), std::nullopt);
  if (subject_.kind == Kind::world) return;

  const int number =
      subject_.kind == Kind::loose_body ? static_cast<int>(subject_.loose.index) + 1 : subject_.id;
  const Rect field = row.cut_left(ui.px(56), ui.tight());
  ui.tooltip(field, "Its number, as the inspector shows it.");
  const auto typed = value_field(ui, field, "subject", std::to_string(number));
  Setting rule{.range = {1, 1e9}};
  rule.field.whole = true;
  if (const auto wanted = typed ? read_typed_number(ui, "Number", rule, *typed) : std::nullopt)
    choose(subject_.kind, static_cast<int>(*wanted));
}

void GraphPanel::add_quantity(Ui& ui, Rect rect, const Snapshot& snapshot) {
  std::array<TextView, 16> labels;
  const std::span<const QuantityAbout> all = quantities_of(subject_.kind);
  for (std::size_t i = 0; i < all.size(); ++i) labels.at(i) = translated(all[i].label);
  const auto which = menu_button(ui, rect, "Add a quantity", std::span(labels).first(all.size()));
  if (!which) return;
  if (data.quantities().size() == QuantityReadings::most) {
    ui.warn(Text("A graph holds {} quantities at most. Remove one first.", QuantityReadings::most));
  } else if (data.add({subject_, *which}) && snapshot.step > 0) {
    ui.notify("It is plotted from now on. Press Reset to plot it from the start.");
  }
}

void GraphPanel::choose_x_axis(Ui& ui, Rect row) {
  ui.tooltip(row, "Time is simulated time. Real time is what passed meanwhile, without pauses.");
  ui.text(row.cut_left(ui.px(96), ui.tight()), "Against", TextStyle::body, palette::muted);
  // A lone quantity would leave nothing to plot.
  const std::size_t count =
      Trace::first_quantity + (data.quantities().size() > 1 ? data.quantities().size() : 0);
  std::array<Text, Trace::Values().size()> titles;
  std::array<TextView, Trace::Values().size()> views;
  for (std::size_t i = 0; i < count; ++i) views.at(i) = titles.at(i) = column_title(data, i);
  if (const auto column =
          dropdown(ui, row, "against", std::span(views).first(count), plot_.x_column()))
    plot_.plot_against(*column);
}

void GraphPanel::list_quantities(Ui& ui, Rect& rest) {
  for (std::size_t i = 0; i < data.quantities().size(); ++i) {
    const std::size_t column = Trace::first_quantity + i;
    Rect row = rest.cut_top(ui.px(17.5F));
    const Text title = column_title(data, column);
    if (remove_button(ui, row.cut_right(ui.px(20)), Text("series {}", i + 1).english(),
                      "Remove this quantity.")) {
      if (data.quantities().size() == 1 && data.has_unsaved_traces()) {
        ui.warn("The kept traces would be lost with it. Export or forget them first.");
        return;
      }
      data.remove(i);
      const std::size_t x = plot_.x_column();
      if (x >= Trace::first_quantity)
        plot_.plot_against(x == column || data.quantities().size() < 2 ? Trace::time
                           : x > column                                ? x - 1
                                                                       : x);
      return;
    }
    const Rect sample = row.cut_left(ui.px(14), ui.px(6));
    if (column == plot_.x_column()) {
      ui.text(sample, verbatim("x"), TextStyle::small, palette::muted, Align::centre);
    } else {
      stroke_sample(ui, sample, plot_.pen_of(data, 0, column));
    }
    ui.text(row, title, TextStyle::small);
  }
}

void GraphPanel::list_kept(Ui& ui, Rect& rest) {
  for (std::size_t i = 1; i < data.traces().size(); ++i) {
    Rect row = rest.cut_top(ui.px(17.5F));
    const Trace& trace = data.traces()[i];
    if (remove_button(ui, row.cut_right(ui.px(20)), Text("trace {}", trace.number).english(),
                      "Forget this trace.")) {
      data.forget(i);
      return;
    }
    const Text title("Kept {}: {}", trace.number, trace.loop());
    ui.tooltip(row, title);
    const std::size_t first =
        Trace::first_quantity + (plot_.x_column() == Trace::first_quantity ? 1 : 0);
    stroke_sample(ui, row.cut_left(ui.px(14), ui.px(6)), plot_.pen_of(data, i, first));
    ui.text(row, title, TextStyle::small, palette::muted);
  }
}

}  // namespace looplab
