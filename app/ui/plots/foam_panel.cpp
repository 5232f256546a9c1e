#include "app/ui/plots/foam_panel.hpp"

#include <algorithm>

#include "app/ui/kit/plot.hpp"

namespace looplab {
namespace {

constexpr double span_s = 10;

using Samples = std::deque<FoamPanel::Sample>;

void add(Samples& samples, Time time, Duration value, const JobTimes& job = {}) {
  samples.push_back({to_seconds(time), to_ms(value), job});
  while (samples.front().time_s < samples.back().time_s - span_s) samples.pop_front();
}

TextView label_of(Timing timing) {
  return translated(timings.at(static_cast<std::size_t>(timing)).label);
}

/// The card's title and figures. Leaves the room for its plot in `rect`.
void head(Ui& ui, Rect& rect, Timing timing, Colour colour, const View& view) {
  const TimingInfo& info = timings.at(static_cast<std::size_t>(timing));
  const Spread& spread = view.history.last_row().since_change.timings[timing];
  ui.card(rect);
  rect = rect.inset(ui.px(10), ui.gap());
  Rect top = rect.cut_top(ui.px(44));
  ui.tooltip(top, translated(info.help));
  ui.text(top.cut_top(ui.px(18)), translated(info.label), TextStyle::strong);
  const auto ms = [](double value) { return Text("{:.{}f} ms", value, value < 10 ? 2 : 1); };
  ui.flow(top, spread.count > 0 ? ms(spread.mean_ms) : Text("–"), TextStyle::title, colour);
  if (spread.count > 0)
    ui.text(top, Text("mean; p99 {}", ms(spread.p99_ms)), TextStyle::small, palette::muted);
  ui.landmarks.state(info.key, std::to_string(spread.count));
}

/// `bar(plot, sample, from_x, to_x)` draws each sample.
template <class Bar>
void bars(Ui& ui, Rect rect, Timing timing, const Samples& samples, const View& view,
          double least_ms, Bar bar) {
  const double end_s = std::max(view.history.now_s(), span_s);
  const double shift_s = view.history.seconds_at({});  // from the run's clock to the plots'
  const auto first =
      std::ranges::lower_bound(samples, end_s - span_s - shift_s, {}, &FoamPanel::Sample::time_s);
  const std::ranges::subrange shown(first, samples.end());
  double top = 0;
  for (const FoamPanel::Sample& sample : shown) top = std::max(top, sample.ms);
  Plot plot(ui, rect, label_of(timing), Plot::seconds(Axis::spanning(end_s - span_s, end_s, 3)),
            {Axis::up_to(top, least_ms, 3), "Time taken (ms)"});
  const double width_s = span_s * ui.px(2) / std::max(plot.area().width(), 1.0F);
  for (const FoamPanel::Sample& sample : shown)
    bar(plot, sample, sample.time_s + shift_s - width_s, sample.time_s + shift_s);
}

void plain_bars(Ui& ui, Rect rect, Timing timing, const Samples& samples, const View& view,
                double least_ms, Colour colour) {
  bars(ui, rect, timing, samples, view, least_ms,
       [=](Plot& plot, const FoamPanel::Sample& sample, double from, double to) {
         plot.column(from, to, sample.ms, {label_of(timing), colour});
       });
}

/// Listed from the top of the stack down, with the last job's times.
void phase_legend(Ui& ui, Rect rect, const Samples& jobs) {
  const float height = rect.height() / foam_phase_names.size();
  for (std::size_t phase = 0; phase < foam_phase_names.size(); ++phase) {
    Rect line = rect.cut_bottom(height);
    ui.fill(Rect::around(line.cut_left(ui.px(9), ui.px(6)).centre(), {ui.px(9), ui.px(9)}),
            palette::series.at(phase));
    if (!jobs.empty())
      ui.flow(line, Text("{:.1f}", to_ms(jobs.back().job.phases.at(phase))), TextStyle::small,
              palette::text, Align::right);
    ui.text(line, translated(foam_phase_names.at(phase)), TextStyle::small, palette::muted);
  }
}

}  // namespace

void FoamPanel::on_step(const StepSample& step) {
  if (step.terrain) add(costs_, step.end, *step.terrain);
  if (step.job) add(jobs_, step.end, step.job->whole, *step.job);
}

void FoamPanel::on_edit(const EditSample& edit) { add(delays_, edit.present, edit.delay); }

void FoamPanel::show(Ui& ui, Rect strip, Rect rect, const View& view) const {
  const Figures& figures = view.history.last_row().since_change;
  ui.text(
      strip.inset(ui.gap(), 0),
      Text("Since the last change: {:.1f} FPS, {:.1f} steps/s", figures.main_fps, figures.sim_fps),
      TextStyle::small, palette::muted, Align::right);
  const float side = std::round(rect.width() * 0.28F);

  Rect card = rect.cut_left(side, ui.gap());
  head(ui, card, Timing::terrain_owner, palette::simulator, view);
  plain_bars(ui, card, Timing::terrain_owner, costs_, view, 1, palette::simulator);

  card = rect.cut_right(side, ui.gap());
  head(ui, card, Timing::edit_delay, palette::main, view);
  plain_bars(ui, card, Timing::edit_delay, delays_, view, 50, palette::main);

  head(ui, rect, Timing::terrain_job, palette::accent, view);
  phase_legend(ui, rect.cut_right(ui.px(132), ui.pad()), jobs_);
  bars(ui, rect, Timing::terrain_job, jobs_, view, 2,
       [](Plot& plot, const Sample& sample, double from, double to) {
         Duration top{};
         for (const Duration phase : sample.job.phases) top += phase;
         for (std::size_t phase = foam_phase_names.size(); phase-- > 0;
              top -= sample.job.phases.at(phase)) {
           plot.column(from, to, to_ms(top),
                       {translated(foam_phase_names.at(phase)), palette::series.at(phase)});
         }
       });
}

}  // namespace looplab
