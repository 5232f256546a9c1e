#include "app/ui/plots/ticks_panel.hpp"

#include <utility>

#include "app/ui/kit/form.hpp"
#include "app/ui/kit/widgets.hpp"
#include "engine/core/wording.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

bool is_narrow(const Ui& ui) { return ui.presenting || ui.compact(); }

constexpr TextStyle small = TextStyle::small;

/// One line of the table of functions, for its heading too.
struct Cells {
  Cells(const Ui& ui, Rect line)
      : time(line.cut_right(ui.px(is_narrow(ui) ? 44 : 64))),
        runs(line.cut_right(ui.px(is_narrow(ui) ? 40 : 64), ui.pad())),
        interval(line.cut_right(ui.px(is_narrow(ui) ? 62 : 68), ui.tight())),
        group(line.cut_right(ui.px(138), ui.gap())),
        count(line.cut_right(ui.px(is_narrow(ui) ? 42 : 56), ui.tight())),
        name(line) {}

  Rect time;
  Rect runs;
  Rect interval;
  Rect group;
  Rect count;
  Rect name;
};

Text figure(double value) {
  return Text("{:.{}f}", value, value == 0 || value >= 100 ? 0 : value >= 10 ? 1 : 2);
}

std::optional<Duration> read_interval(Ui& ui, const std::string& typed) {
  const Setting rule{.unit = "s", .range = {0, longest_tick_interval_s}};
  const auto seconds = read_typed_number(ui, "Interval", rule, typed);
  return seconds ? std::optional(from_seconds(*seconds)) : std::nullopt;
}

}  // namespace

void TicksPanel::Mean::update(PhaseTotal total, double steps) {
  runs = static_cast<double>(total.runs - before.runs) / steps;
  microseconds = to_ms(total.time - before.time) * 1000 / steps;
  before = total;
}

void TicksPanel::update_means(const Snapshot& snapshot) {
  kinds_.resize(snapshot.ticks.size());
  const bool soon =
      updated_ > Time() && snapshot.stamp.published - updated_ < std::chrono::seconds(1);
  if (snapshot.step <= step_ || (soon && !snapshot.stamp.paused)) return;
  const auto steps = static_cast<double>(snapshot.step - std::exchange(step_, snapshot.step));
  updated_ = snapshot.stamp.published;
  for (std::size_t i = 0; i < groups_.size(); ++i) groups_[i].update(snapshot.phases[i], steps);
  for (std::size_t i = 0; i < kinds_.size(); ++i)
    kinds_[i].update({snapshot.ticks[i].runs, snapshot.ticks[i].time}, steps);
}

void TicksPanel::show_groups(Ui& ui, Rect rect, const Snapshot& snapshot) const {
  ui.card(rect);
  rect = rect.inset(ui.px(10), ui.gap());
  const float height = rect.height() / static_cast<float>(groups_.size() + 1);
  const auto line = [&](TextView name, TextView count, TextView time, bool heading) {
    Rect row = rect.cut_top(height);
    const Colour colour = heading ? palette::muted : palette::text;
    ui.text(row.cut_right(ui.px(is_narrow(ui) ? 44 : 52)), time, small, colour, Align::right);
    ui.text(row.cut_right(ui.px(is_narrow(ui) ? 48 : 60)), count, small, colour, Align::right);
    ui.text(row, name, heading ? TextStyle::strong : small);
  };
  line("Groups, in order", "ticks", "µs", true);
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    std::int64_t count = 0;
    for (const TickKind& kind : snapshot.ticks)
      count += static_cast<std::size_t>(kind.state.group) == i ? kind.count : 0;
    line(translated(phase_name(i)),
         i == newly_spawned ? figure(groups_[i].runs) : Text("{}", with_thousands(count)),
         figure(groups_[i].microseconds), false);
  }
}

void TicksPanel::show_function(Ui& ui, Rect line, const TickKind& kind, const Mean& mean,
                               std::vector<Command>& commands) const {
  Cells cells(ui, line);
  ui.text(cells.count, verbatim(with_thousands(kind.count)), small, palette::text, Align::right);
  if (!kind.can_ever_tick) {
    cells.name.cut_left(ui.px(16), ui.gap());
    ui.text(cells.name, verbatim(kind.name), TextStyle::body, palette::muted);
    ui.text(cells.group.inset(ui.gap(), 0), "can never tick", small, palette::muted);
    return;
  }
  TickState state = kind.state;
  if (checkbox(ui, cells.name, verbatim(kind.name), state.enabled)) state.enabled = !state.enabled;
  ui.tooltip(cells.name, "Turn this function on or off; those in brackets are the sandbox's own.");

  const auto barred = kind.needs_world
                          ? std::optional(static_cast<std::size_t>(TickGroup::during_physics))
                          : std::nullopt;
  if (const auto chosen = dropdown(ui, cells.group, kind.name, translated(tick_group_names),
                                   static_cast<std::size_t>(state.group), barred)) {
    state.group = static_cast<TickGroup>(*chosen);
  }
  ui.tooltip(cells.group,
             "When in the step it runs; one that uses the world cannot run in DuringPhysics.");
  if (const auto typed = value_field(ui, cells.interval, kind.name,
                                     Text("{:g}", to_seconds(state.interval)).english())) {
    state.interval = read_interval(ui, *typed).value_or(state.interval);
  }
  ui.tooltip(cells.interval, "Simulated seconds between its runs; 0 is every step.");
  ui.text(cells.runs, figure(mean.runs), small, palette::text, Align::right);
  ui.text(cells.time, figure(mean.microseconds), small, palette::text, Align::right);
  if (state != kind.state) commands.emplace_back(SetTicks{kind.name, state});
  if (!ui.landmarks.wanted()) return;
  ui.landmarks.state(
      fmt::format("tick {}", kind.name),
      fmt::format("{} {:g} {}", kind.state.enabled ? "on" : "off", to_seconds(kind.state.interval),
                  phase_name(static_cast<std::size_t>(kind.state.group))));
}

void TicksPanel::show(Ui& ui, Rect strip, Rect rect, const Snapshot& snapshot,
                      std::vector<Command>& commands) {
  update_means(snapshot);
  ui.text(strip.inset(ui.gap(), 0),
          "Runs and times are for one step, as the mean of the last second", small, palette::muted,
          Align::right);
  show_groups(ui, rect.cut_left(ui.px(is_narrow(ui) ? 222 : 250), ui.gap()), snapshot);

  ui.card(rect);
  Rect heading = rect.cut_top(ui.px(28));
  heading.cut_top(ui.gap());
  heading.cut_left(ui.pad());
  heading.cut_right(ui.px(14));
  const Cells titles(ui, heading);
  ui.text(titles.name, "Functions", TextStyle::strong);
  ui.text(titles.count, "ticks", small, palette::muted, Align::right);
  ui.text(titles.group.inset(ui.gap(), 0), "group", small, palette::muted);
  ui.text(titles.interval, "interval, s", small, palette::muted, Align::centre);
  ui.text(titles.runs, "runs", small, palette::muted, Align::right);
  ui.text(titles.time, "µs", small, palette::muted, Align::right);

  const float pitch = ui.px(22) + ui.px(2);
  rect = rect.cut_top(std::floor(rect.height() / pitch) * pitch + ui.px(2));  // whole rows only
  Stack stack(ui, "tick functions", rect, ui.px(2));
  // The scene's own first, then any empty ones, then the sandbox's rules.
  const auto rank = [](const TickKind& kind) {
    return !kind.name.starts_with('(') ? 0 : kind.needs_world ? 2 : 1;
  };
  for (const int wanted : {0, 1, 2}) {
    for (std::size_t i = 0; i < snapshot.ticks.size(); ++i) {
      const TickKind& kind = snapshot.ticks[i];
      if (kind.count == 0 || rank(kind) != wanted) continue;
      Rect line = stack.row(ui.px(22), ui.px(2));
      line.max.x = heading.max.x;
      if (ImGui::IsRectVisible(line.min, line.max))
        show_function(ui, line, kind, kinds_[i], commands);
    }
  }
}

}  // namespace looplab
