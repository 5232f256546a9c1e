// Every metric of docs/metrics.md, worked out again in the plainest way from a list of events.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "engine/sim/simulation.hpp"
#include "tests/support/any_loop.hpp"
#include "tests/support/plain_screen.hpp"
#include "tests/support/property.hpp"
#include "tests/support/runs.hpp"

namespace looplab::test {
namespace {

using Values = std::vector<double>;  // in ms

constexpr double rounding_ms = 1e-3;

double sum_of(const Values& values) { return std::reduce(values.begin(), values.end()); }

double rate_of(const Values& intervals) {
  return intervals.empty() ? 0 : 1000 * static_cast<double>(intervals.size()) / sum_of(intervals);
}

Values lengths_of(const std::vector<Span>& spans) {
  Values lengths;
  for (const Span& span : spans) lengths.push_back(to_ms(span.end - span.begin));
  return lengths;
}

std::size_t share_of(const Values& values, std::size_t thousandths) {
  return (values.size() * thousandths + 999) / 1000;
}

void expect_spread(const EventLog& log, Timing timing, Values values) {
  SCOPED_TRACE(timings.at(static_cast<std::size_t>(timing)).key);
  const Spread& spread = log.summary.figures.timings[timing];
  ASSERT_EQ(spread.count, std::ssize(values));
  if (values.empty()) return;
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  EXPECT_NEAR(spread.total_ms, sum_of(values), rounding_ms * count);
  EXPECT_NEAR(spread.mean_ms, sum_of(values) / count, rounding_ms);
  EXPECT_NEAR(spread.max_ms, values.back(), rounding_ms);
  for (const auto& [ms, thousandths] :
       {std::pair{spread.p50_ms, 500}, {spread.p95_ms, 950}, {spread.p99_ms, 990}}) {
    const double exact = values[share_of(values, thousandths) - 1];
    EXPECT_NEAR(ms, exact, 0.004 * std::abs(exact) + rounding_ms);
  }
}

void expect_histogram(const Histogram& histogram, const Values& values) {
  const auto from = [&](std::size_t bin) {
    if (bin == Histogram::starts_ms.size()) return std::ptrdiff_t{0};
    return std::ranges::count_if(values,
                                 [&](double ms) { return ms >= Histogram::starts_ms[bin]; });
  };
  for (std::size_t bin = 0; bin < histogram.counts.size(); ++bin)
    EXPECT_EQ(histogram.counts[bin], from(bin) - from(bin + 1));
}

void check_frames(const EventLog& log) {
  const Figures& figures = log.summary.figures;
  const Settings& settings = log.summary.settings;
  Values waits = lengths_of(log.spans_of(Stage::wait, Lane::main));
  Values intervals;
  Values work;
  double stutter = 0;
  for (std::size_t i = 1; i < log.frames.size(); ++i) {
    const double interval = to_ms(log.frames[i].presented - log.frames[i - 1].presented);
    const std::size_t before = std::min<std::size_t>(i - 1, 20);
    const Time last = log.frames[i - 1].presented;
    if (2 * static_cast<int>(before) * (log.frames[i].presented - last) >
        5 * (last - log.frames[i - 1 - before].presented))
      stutter += interval;
    intervals.push_back(interval);
    work.push_back(to_ms(log.frames[i].drawn - log.frames[i].read) - waits.at(i - 1) +
                   settings.render_cost_ms);
  }
  // A pipelined loop joins after its present, so that wait is the next frame's.
  const Values joins = lengths_of(log.spans_of(Stage::join));
  const std::size_t later = settings.mode == Mode::pipelined ? 1 : 0;
  for (std::size_t i = 0; i < joins.size() && i + later < waits.size(); ++i)
    waits[i + later] += joins[i];
  EXPECT_EQ(log.summary.frames(), std::ssize(intervals));
  EXPECT_NEAR(figures.main_fps, rate_of(intervals), 1e-6);
  EXPECT_NEAR(figures.stutter_share, stutter / sum_of(intervals), 1e-9);
  EXPECT_NEAR(figures.main_cpu_s, sum_of(work) / 1000, 1e-6);
  expect_spread(log, Timing::frame, intervals);
  expect_spread(log, Timing::frame_work, work);
  expect_spread(log, Timing::frame_wait, waits);
  expect_histogram(figures.frame_histogram, intervals);

  std::ranges::sort(intervals, std::greater());
  for (const auto& [low, thousandths] :
       {std::pair{figures.low_1_fps, 10}, {figures.low_01_fps, 1}}) {
    Values slowest = intervals;
    slowest.resize(share_of(intervals, thousandths));
    EXPECT_NEAR(low, rate_of(slowest), 0.004 * low);
  }

  // The virtual clock wakes a thread on time.
  std::set<const EventLog::Frame*> slept;
  for (const Span& sleep : log.spans_of(Stage::idle, Lane::main)) {
    if (sleep.end > sleep.begin)
      slept.insert(
          &*std::ranges::lower_bound(log.frames, sleep.end, {}, &EventLog::Frame::presented));
  }
  expect_spread(log, Timing::frame_lateness, Values(slept.size()));
}

void check_steps(const EventLog& log) {
  const Summary& summary = log.summary;
  const Settings& settings = summary.settings;
  const std::vector<Span> steps = log.spans_of(Stage::step);
  const Values took = lengths_of(steps);
  ASSERT_EQ(summary.progress.steps, std::ssize(steps));
  expect_spread(log, Timing::step, took);
  expect_histogram(summary.figures.step_histogram, took);
  expect_spread(log, Timing::tick, Values(steps.size(), 2e-6 * settings.ticks));
  double thread_ms = settings.steps_on_own_thread() ? sum_of(took) : 0;
  for (const Stage stage : {Stage::logic, Stage::spike}) {
    for (const Span& span : log.spans_of(stage, Lane::simulator)) {
      const auto holds_it = [&](const Span& step) {
        return step.begin <= span.begin && span.end <= step.end;
      };
      if (span.end <= steps.back().end && std::ranges::none_of(steps, holds_it))
        thread_ms += to_ms(span.end - span.begin);
    }
  }
  EXPECT_NEAR(summary.figures.sim_cpu_s, thread_ms / 1000, 1e-6);
  EXPECT_NEAR(
      summary.figures.sim_fps,
      static_cast<double>(steps.size()) / to_seconds(steps.back().end - log.first_turn_began),
      1e-6);

  // The simulator can wait to publish a step, and before it.
  const Values waits = lengths_of(log.spans_of(Stage::wait, Lane::simulator));
  Values step_waits(steps.size());
  for (std::size_t i = 0; i < waits.size(); ++i) step_waits.at(i / 2) += waits[i];
  expect_spread(log, Timing::step_wait, step_waits);

  const std::vector<Span> sleeps = log.spans_of(Stage::idle, Lane::simulator);
  const std::vector<Span> wait_spans = log.spans_of(Stage::wait, Lane::simulator);
  const auto woke_for = [&](const Span& step) {
    // A full queue may hold it up in between.
    const auto wait = std::ranges::find(wait_spans, step.begin, &Span::end);
    return std::ranges::count(sleeps, wait != wait_spans.end() ? wait->begin : step.begin,
                              &Span::end) > 0;
  };
  expect_spread(log, Timing::step_lateness, Values(std::ranges::count_if(steps, woke_for)));

  const double wall_s = to_seconds(std::max(log.frames.back().presented, steps.back().end));
  const double simulated_s = std::reduce(log.lengths.begin(), log.lengths.end()).count();
  EXPECT_NEAR(to_seconds(summary.wall), wall_s, 1e-9);
  EXPECT_NEAR(to_seconds(summary.progress.simulated), simulated_s, 1e-6);
  EXPECT_NEAR(summary.realtime_factor(), simulated_s / wall_s, 1e-6);
  EXPECT_EQ(summary.lost_samples, 0);
}

/// For a discarded frame: the refresh that it waited for.
Time next_showing(const std::vector<PlainFlight>& flights, std::size_t frame) {
  while (!flights.at(frame).shown) ++frame;
  return flights[frame].left;
}

void check_flights(const EventLog& log, const std::vector<PlainFlight>& flights) {
  const Settings& settings = log.summary.settings;
  const Figures& figures = log.summary.figures;
  const bool pipelined = settings.mode == Mode::pipelined;
  const int allowed = settings.frames_in_flight > 0 ? settings.frames_in_flight : pipelined ? 3 : 1;
  // What a pipelined frame submits is the work of the frame before it.
  const auto queued = static_cast<std::size_t>(pipelined ? std::max(allowed - 1, 1) : allowed);
  Values gpu_waits;
  Values display_waits;
  for (std::size_t i = 1; i < flights.size(); ++i) {
    const Time room = i + 1 > queued ? flights[i + 1 - queued].left : Time();
    ASSERT_EQ(log.frames[i].presented, std::max(flights[i].submitted, room)) << i;
    gpu_waits.push_back(to_ms(flights[i].gpu_began - flights[i].submitted));
    if (flights[i].shown) display_waits.push_back(to_ms(flights[i].left - flights[i].finished));
  }
  const std::size_t frames = gpu_waits.size();
  EXPECT_EQ(figures.discarded_frames, frames - display_waits.size());
  EXPECT_EQ(figures.torn_frames,
            settings.display_hz > 0 && settings.swapchain == SwapchainKind::immediate ? frames : 0);
  const bool emulated = settings.display_hz > 0 || settings.gpu_cost_ms > 0;
  Values shown_s(emulated ? 0 : 1);
  for (std::size_t i = flights.size() - frames; i < flights.size(); ++i) {
    if (flights[i].shown) shown_s.push_back(to_seconds(flights[i].left));
  }
  EXPECT_NEAR(figures.shown_fps,
              static_cast<double>(shown_s.size() - 1) / (shown_s.back() - shown_s.front()), 1e-6);
  expect_spread(log, Timing::submit, Values(frames, settings.render_cost_ms));
  expect_spread(log, Timing::gpu_wait, emulated ? gpu_waits : Values());
  expect_spread(log, Timing::gpu, Values(emulated ? frames : 0, settings.gpu_cost_ms));
  expect_spread(log, Timing::display_wait, emulated ? display_waits : Values());
}

/// A press at any moment of a reading's gap waits for that reading, and then has its latency.
void check_press_latency(const EventLog& log, const Values& latencies,
                         std::span<const Values> parts) {
  const Figures& figures = log.summary.figures;
  const Spread& press = figures.timings[Timing::press_latency];
  if (latencies.empty()) return;
  Values gaps{to_ms(log.first_gap)};
  for (std::size_t i = 2; i <= latencies.size(); ++i)
    gaps.push_back(to_ms(log.frames[i].read - log.frames[i - 1].read));
  ASSERT_EQ(press.count, std::ssize(gaps) - std::ranges::count(gaps, 0.0));
  if (press.count == 0) return;
  const auto mean_of = [&](const Values& values) {
    return std::inner_product(values.begin(), values.end(), gaps.begin(), 0.0) / sum_of(gaps);
  };
  const auto share_within = [&](double ms) {
    double quick_ms = 0;
    for (std::size_t i = 0; i < gaps.size(); ++i)
      quick_ms += std::clamp(ms - latencies[i], 0.0, gaps[i]);
    return quick_ms / sum_of(gaps);
  };

  EXPECT_NEAR(press.mean_ms, mean_of(latencies) + mean_of(gaps) / 2, rounding_ms);
  EXPECT_NEAR(figures.timings[Timing::latency_read_wait].mean_ms, mean_of(gaps) / 2, rounding_ms);
  EXPECT_NEAR(share_within(press.max_ms), 1, 1e-9);
  EXPECT_LT(share_within(press.max_ms - 0.01), 1);
  for (const auto& [ms, share] :
       {std::pair{press.p50_ms, 0.5}, {press.p95_ms, 0.95}, {press.p99_ms, 0.99}}) {
    EXPECT_LE(share_within(ms * 0.996), share + 1e-9);
    EXPECT_GE(share_within(ms * 1.004), share - 1e-9);
  }
  EXPECT_NEAR(figures.press_parts_ms[0], mean_of(gaps) / 2, rounding_ms);
  for (std::size_t part = 0; part < parts.size(); ++part)
    EXPECT_NEAR(figures.press_parts_ms.at(part + 1), mean_of(parts[part]), rounding_ms);
}

void check_input_latency(const EventLog& log, const std::vector<PlainFlight>& flights) {
  const std::vector<std::int64_t> first_seen_by = log.first_steps();
  const std::vector<Span> steps = log.spans_of(Stage::step);
  Values latencies;
  std::array<Values, latency_part_timings.size()> parts;
  for (std::size_t reader = 1; reader <= first_seen_by.size(); ++reader) {
    std::size_t i = reader;
    while (i < flights.size() &&
           (log.frames[i].step < first_seen_by[reader - 1] || !flights[i].shown))
      ++i;
    if (i == flights.size()) break;
    const Time read = log.frames[reader].read;
    const EventLog::Frame& frame = log.frames[i];
    const PlainFlight& flight = flights[i];
    const Span& step = steps.at(frame.step - 1);
    const auto stepper =
        std::ranges::upper_bound(first_seen_by, frame.step) - first_seen_by.begin();
    const Time began =
        log.summary.settings.mode == Mode::multi ? step.begin : log.frames.at(stepper).read;
    latencies.push_back(to_ms(flight.left - read));
    parts[0].push_back(to_ms(began - read));
    parts[1].push_back(to_ms(step.end - began + flight.submitted - frame.drawn));
    parts[2].push_back(to_ms(frame.drawn - step.end + flight.gpu_began - flight.submitted));
    parts[3].push_back(to_ms(flight.finished - flight.gpu_began));
    parts[4].push_back(to_ms(flight.left - flight.finished));
  }
  expect_spread(log, Timing::input_latency, latencies);
  check_press_latency(log, latencies, parts);
  double sum_ms = 0;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    expect_spread(log, latency_part_timings[part], parts[part]);
    sum_ms += log.summary.figures.timings[latency_part_timings[part]].mean_ms;
  }
  EXPECT_NEAR(sum_ms, log.summary.figures.timings[Timing::input_latency].mean_ms, 1e-6);
}

void check_pictures(const EventLog& log, const std::vector<PlainFlight>& flights) {
  const Settings& settings = log.summary.settings;
  const Figures& figures = log.summary.figures;
  const std::vector<Span> steps = log.spans_of(Stage::step);
  Values ages;
  Values lags;
  Values errors;
  std::int64_t repeated = 0;
  std::int64_t backward = 0;
  bool moved = false;
  std::size_t last_shown = 0;
  for (std::size_t i = 1; i < log.frames.size(); ++i) {
    const EventLog::Frame& frame = log.frames[i];
    const EventLog::Frame& before = log.frames[i - 1];
    const Duration dropped = frame.step > 0 ? log.dropped.at(frame.step - 1) : Duration();
    const bool is_shown = flights[i].shown.has_value();
    const Time shown_at = flights[i].shown.value_or(next_showing(flights, i));
    const double lag = to_ms(shown_at - log.origin - dropped - to_duration(frame.depicted));
    // One fixed step a frame can run ahead, but never depicts a moment after its frame began.
    const double behind =
        settings.steps_on_own_thread() ? lag : std::max(lag, to_ms(shown_at - frame.read));
    const bool on_time =
        settings.smoothing == Smoothing::none && behind < 1000 / settings.hz - 1e-5;
    // If a picture is one step late to the nanosecond, rounding decides whether it counts.
    if (!moved && settings.mode == Mode::pipelined && std::abs(lag - 1000 / settings.hz) < 1e-5)
      return;
    if (is_shown && (moved || on_time)) {
      errors.push_back(
          std::abs(to_ms(to_duration(frame.depicted - log.frames[last_shown].depicted) - shown_at +
                         flights[last_shown].left)));
    }
    if (is_shown) last_shown = i;
    moved = moved || frame.depicted > 1ns;
    if (!moved && !on_time) continue;
    ages.push_back(
        to_ms(frame.presented - (frame.step > 0 ? steps.at(frame.step - 1).end : Time())));
    if (is_shown) lags.push_back(lag);
    repeated += frame.step == before.step ? 1 : 0;
    backward += frame.step < before.step ? 1 : 0;
  }
  expect_spread(log, Timing::snapshot_age, ages);
  expect_spread(log, Timing::animation_error, errors);
  // One fixed step a frame keeps no time, so its picture's moment cannot be told from the world's.
  if (settings.mode == Mode::multi || settings.policy() != StepPolicy::fixed)
    expect_spread(log, Timing::picture_lag, lags);
  EXPECT_EQ(figures.repeated_frames, repeated);
  EXPECT_EQ(figures.backward_frames, backward);

  // Interpolation on two threads also gets snapshots that it never shows.
  std::set<std::int64_t> shown;
  for (const EventLog::Frame& frame : log.frames) shown.insert(frame.step);
  const std::int64_t never_shown = *shown.rbegin() + 1 - std::ssize(shown);
  if (settings.mode == Mode::multi && settings.handoff == HandoffKind::queue) {
    EXPECT_EQ(figures.skipped_snapshots, 0);
  } else if (settings.mode != Mode::multi || settings.smoothing != Smoothing::interpolate) {
    EXPECT_EQ(figures.skipped_snapshots, never_shown);
  }
}

void check_world(const EventLog& log) {
  Probe probe;
  Simulation world(contact(), log.summary.settings, probe);
  std::set<std::uint32_t> touched;
  Snapshot state;
  for (const Seconds length : log.lengths) {
    world.step(length);
    world.write(state);
    for (const BodyView& body : state.bodies) {
      if (body.look == BodyLook::touched) touched.insert(body.id.index);
    }
  }
  const Census& census = log.summary.census;
  EXPECT_EQ(census.objects, log.summary.settings.objects);
  EXPECT_EQ(census.bodies, std::ssize(state.bodies));
  EXPECT_EQ(census.escaped, census.objects - std::ssize(state.bodies));
  // A body can also have its first hit in the step that takes it out, and is then never seen green.
  const auto never_hit = std::ranges::count_if(
      state.bodies, [](const BodyView& body) { return body.look != BodyLook::touched; });
  EXPECT_GE(census.collided, std::ssize(touched));
  EXPECT_LE(census.collided, census.objects - never_hit);
  EXPECT_EQ(log.summary.state_hash, world.state_hash());
}

TEST(NaiveMetrics, AgreeWithTheSummaryInAnyLoop) {
  check_property(
      [] {
        const std::string loop = any_loop();
        SCOPED_TRACE(loop);
        if (testing::Test::HasFailure()) return;
        const Settings settings = settings_with(loop);
        Runner runner(contact(), settings, {.duration = telling_length(settings)});
        const EventLog log(runner);
        check_frames(log);
        check_steps(log);
        const std::vector<PlainFlight> flights = plain_flights(log);
        check_flights(log, flights);
        check_input_latency(log, flights);
        check_pictures(log, flights);
        check_world(log);
      },
      500);
}

void check_foam(const EventLog& log) {
  expect_spread(log, Timing::terrain_owner, lengths_of(log.spans_of(Stage::terrain)));

  Values jobs;
  for (const Span& phase : log.spans_of(Stage::foam)) {
    if (phase.worker > 1) continue;
    if (phase.part == 0) jobs.emplace_back();
    jobs.back() += to_ms(phase.end - phase.begin);
  }
  EXPECT_GT(jobs.size(), 2);
  expect_spread(log, Timing::terrain_job, jobs);

  // A burst is made as its step begins, and is in the world from the step that adopts that many.
  const std::vector<Span> steps = log.spans_of(Stage::step);
  Values delays;
  std::int64_t edits = 0;
  for (const RecordedCommand& made : log.commands) {
    const auto* burst = std::get_if<EditFoam>(&made.command);
    if (burst == nullptr) continue;
    edits += std::ssize(burst->edits);
    const auto adopted = std::ranges::find_if(log.commands, [&](const RecordedCommand& later) {
      const auto* adoption = std::get_if<AdoptFoam>(&later.command);
      return adoption != nullptr && adoption->edits >= edits;
    });
    if (adopted == log.commands.end()) break;
    const auto shown = std::ranges::find_if(
        log.frames, [&](const EventLog::Frame& frame) { return frame.step >= adopted->step; });
    if (shown != log.frames.end())
      delays.push_back(to_ms(shown->presented - steps.at(made.step - 1).begin));
  }
  expect_spread(log, Timing::edit_delay, delays);
}

TEST(NaiveMetrics, AgreeWithTheFoamsTimings) {
  const auto scene = scene_with(R"("crowd": {}, "foam": {"cell": 0.1})");
  for (const char* way : {"terrain=inline", "terrain=async smoothing=interpolate",
                          "terrain=parallel mode=single frame-cost=30"}) {
    SCOPED_TRACE(way);
    Runner runner(scene, settings_with(fmt::format("casters=4 kernel-radius=2 {}", way)),
                  {.duration = 3s});
    check_foam(EventLog(runner));
  }
}

}  // namespace
}  // namespace looplab::test
