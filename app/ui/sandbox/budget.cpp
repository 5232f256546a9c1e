#include "app/ui/sandbox/budget.hpp"

namespace looplab {
namespace {

double frame_rate_aimed_at(const Settings& settings) {
  const double cap = settings.frame_cap();
  if (settings.display_hz == 0) return cap > 0 ? cap : usual_fps;
  return cap > 0 ? std::min(cap, settings.display_hz) : settings.display_hz;
}

struct BudgetPart {
  TextView name;
  Colour colour;
  double ms;
  bool listed;

  Text words() const { return Text("{} {:.1f}", name, std::max(ms, 0.0)); }
};
using BudgetParts = std::array<BudgetPart, 5>;

BudgetParts parts_of(const ThreadBudget& budget, Lane lane, Stepping stepping) {
  const bool main = lane == Lane::main;
  const bool pipelined = stepping == Stepping::game_thread;
  return {
      {{"logic", palette::logic, budget.logic_ms, main != pipelined},
       {"physics", palette::simulator, budget.physics_ms, !main || stepping == Stepping::in_frame},
       {"drawing", palette::main, budget.drawing_ms, main},
       {"waiting", palette::warning, budget.waiting_ms, budget.waiting_ms >= 0.05},
       {"idle", palette::muted, budget.idle_ms(), budget.idle_ms() > 0}}};
}

/// The whole bar is the time allowed. If more is used, the bar stands for that, and a line marks
/// the time allowed.
void draw_bar(const Ui& ui, Rect bar, const ThreadBudget& budget, const BudgetParts& parts) {
  const double whole_ms = std::max(budget.allowed_ms, budget.busy_ms());
  const auto x_of = [&](double ms) {
    return std::round(bar.min.x + bar.width() * static_cast<float>(ms / whole_ms));
  };
  double used_ms = 0;
  for (const BudgetPart& part : std::span(parts).first(parts.size() - 1)) {
    ui.fill({{x_of(used_ms), bar.min.y}, {x_of(used_ms + part.ms), bar.max.y}}, part.colour);
    used_ms += part.ms;
  }
  if (budget.idle_ms() > 0) return;
  ui.fill(Rect::around({x_of(budget.allowed_ms), bar.centre().y},
                       {2 * ui.px(1), bar.height() + 2 * ui.px(1)}),
          palette::text);
}

void list_parts(const Ui& ui, Rect rect, const BudgetParts& parts) {
  Rect line = rect.cut_top(ui.px(16));
  for (const BudgetPart& part : parts) {
    if (!part.listed) continue;
    const Text words = part.words();
    if (ui.text_width(words, TextStyle::small) > line.width()) line = rect.cut_top(ui.px(16));
    if (line.height() < 1) return;
    ui.flow(line, words, TextStyle::small, part.colour);
    line.cut_left(ui.px(2));
  }
}

void thread_bar(Ui& ui, Stack& stack, const Budget& budgets, Lane lane, Stepping stepping,
                bool compact) {
  const bool main = lane == Lane::main;
  const bool narrow = stack.narrow();
  const float list_height = compact ? 0 : ui.px(narrow && main ? 35 : 19);
  Rect rect = stack.row(ui.px(compact ? 24 : 32) + list_height, ui.px(compact ? 4 : 6));
  const Rect whole = rect;
  Rect head = rect.cut_top(ui.px(compact ? 17 : 20));
  const Rect bar = rect.cut_top(ui.px(compact ? 6 : 12), ui.px(3));
  const bool game = !main && stepping == Stepping::game_thread;
  const TextView name = narrow ? translated(main   ? "Main"
                                            : game ? "Game"
                                                   : "Simulator")
                               : translated(main   ? "Main thread"
                                            : game ? "Game thread"
                                                   : "Simulator thread");
  ui.flow(head, name, compact ? TextStyle::small : TextStyle::body, palette::text);
  ui.fill(bar, palette::control);

  const std::optional<ThreadBudget> budget = budgets.of(lane);
  if (!main && stepping == Stepping::in_frame) {
    ui.text(head, "not running", TextStyle::small, palette::muted, Align::right);
    return;
  }
  if (!budget) return;
  const Text used("{:.1f} of {:.1f} ms", budget->busy_ms(), budget->allowed_ms);
  ui.text(head, used, compact ? TextStyle::small : TextStyle::body,
          budget->idle_ms() > 0 ? palette::muted : palette::warning, Align::right);
  ui.landmarks.state(main ? "main budget" : "simulator budget", used.english());
  const BudgetParts parts = parts_of(*budget, lane, stepping);
  draw_bar(ui, bar, *budget, parts);
  if (!compact) list_parts(ui, rect, parts);
  ui.tooltip(
      whole,
      translated(
          main || game
              ? "How one frame uses its time. Past the line, frames come late and Main FPS falls."
              : "How one step uses its time. Past the line, steps come late and Simulator FPS "
                "falls."));
}

}  // namespace

void Budget::on_frame(const FrameSample& frame, const Settings& settings) {
  shares_.on_frame(frame, settings);
  settings_ = settings;
  if (settings.overload == 0) overload_ms_.reset();
}

void Budget::on_span(const Span& span) {
  if (span.stage != Stage::overload) return;
  overload_spent_ += span.end - span.begin;
  ++overload_count_;
  // A frame's spans come after its sample, so this is the mean of the same frames as the bars show.
  if (!shares_.period_has_ended()) return;
  overload_ms_ = to_ms(overload_spent_) / overload_count_;

  overload_spent_ = {};
  overload_count_ = 0;
}

std::optional<ThreadBudget> Budget::of(Lane lane) const {
  using enum LoopCall;
  const std::optional<CallShares::Totals>& totals = shares_.of(lane);
  if (!totals) return std::nullopt;
  const auto sum = [&](std::initializer_list<LoopCall> calls) {
    double ms = 0;
    for (const LoopCall call : calls) ms += totals->mean_ms(call);
    return ms;
  };
  const double waits_in_steps = sum({begin_step, begin_publish, end_publish});
  // With vsync, presenting is mostly waiting; without, it is where a software driver draws.
  const double presenting = settings_.vsync ? 0 : sum({present});
  return ThreadBudget{
      .allowed_ms =
          1000 / (shares_.counts_frames(lane) ? frame_rate_aimed_at(settings_) : settings_.hz),
      .logic_ms = sum({update, update_serial, update_share}),
      .physics_ms = sum({apply_input, plan, step, publish}) - waits_in_steps,
      .drawing_ms = sum({read_input, acquire, draw}) + presenting - sum({handoff_acquire}),
      .waiting_ms = waits_in_steps + sum({handoff_acquire, join})};
}

void budget_bars(Ui& ui, Stack& stack, const Budget& budget, Stepping stepping, bool compact) {
  for (const Lane lane : {Lane::main, Lane::simulator})
    thread_bar(ui, stack, budget, lane, stepping, compact);
  stack.row(0, ui.tight());
}

}  // namespace looplab
