#include "app/ui/side_by_side/comparison.hpp"

#include "engine/experiment/result.hpp"
#include "engine/meter/csv_line.hpp"
#include "engine/metrics/formats.hpp"

namespace looplab {
namespace {

Settings usual_loop(std::size_t index, const Settings& settings) {
  constexpr std::array<std::string_view, most_compared_loops> names{"delta", "threaded", "unity",
                                                                    "bevy"};
  return std::ranges::find(all_presets(), names.at(index), &Preset::name)->applied_to(settings);
}

}  // namespace

ComparisonSetup Comparison::usual(std::shared_ptr<const Scene> scene, const Settings& settings) {
  Settings threaded = usual_loop(1, settings);
  threaded.hz = scene->settings.hz;  // a scene may need short steps to work at all
  return {std::move(scene), {usual_loop(0, settings), threaded}};
}

Comparison::Comparison(const ComparisonSetup& setup, AskUser ask_user)
    : scene_(setup.scene), ask_user_(std::move(ask_user)) {
  for (std::size_t i = 0; i < most_loops; ++i) {
    settings_[i] = i < setup.loops.size() ? setup.loops[i] : usual_loop(i, setup.loops.front());
    settings_[i].clock = ClockKind::modelled;
  }
  resize(setup.loops.size());
}

ComparisonSetup Comparison::setup(double speed) const {
  return {scene_, {settings_.begin(), settings_.begin() + std::ssize(loops_)}, speed};
}

void Comparison::resize(std::size_t count) {
  loops_.clear();
  refused_.clear();
  now_ = {};
  for (std::size_t i = 0; i < count; ++i) {
    escapes_.at(i).clear();
    loops_.emplace_back(scene_, settings_[i], ask_user_, &escapes_[i]);
    for (const auto& [input, percent] : pressed_) {
      if (percent > 0) loops_.back().runner().press({input, percent});
    }
  }
}

void Comparison::restart() { resize(size()); }

const Preset* Comparison::preset(std::size_t index) const {
  const Settings& own = settings_.at(index);
  const auto found = std::ranges::find(all_presets(), own,
                                       [&](const Preset& each) { return each.applied_to(own); });
  return found != all_presets().end() ? &*found : nullptr;
}

double Comparison::value(std::size_t index, const Metric& metric) const {
  const Row& row = loop(index).last_row();
  if (row.time == Time()) return no_value;
  if (metric.key == "realtime_factor") return row.since_change.realtime_factor;  // of whole turns
  return metric.get({.settings = row.settings,
                     .census = row.census,
                     .progress = row.progress,
                     .figures = row.since_change,
                     .wall = row.time});
}

std::string Comparison::csv() const {
  constexpr std::array keys{"main_fps",
                            "sim_fps",
                            "realtime_factor",
                            "escaped",
                            "low_1_fps",
                            "shown_fps",
                            "judder_ms",
                            "press_latency_mean_ms",
                            "picture_lag_mean_ms",
                            "energy_change",
                            "joint_error_m",
                            "overlap_m",
                            "presses",
                            "lost_presses",
                            "doubled_presses",
                            "torn_frames",
                            "discarded_frames",
                            "camera_lag_ms",
                            "camera_shake_mm",
                            "objects"};
  std::string text;
  const auto add_line = [&](CsvLine::Part part, std::size_t index) {
    CsvLine line(text, part);
    line.plain("loop", std::string(1, static_cast<char>('A' + index)));
    line.plain("preset", preset(index) != nullptr ? preset(index)->name : "");
    line.text("scene", scene_->name);
    line.text("basis", basis_of(settings(index)));
    line.number("time_s", to_seconds(loop(index).last_row().time), 2);
    for (const char* key : keys) {
      const Metric& metric = metric_named(key);
      line.number(key, value(index, metric), metric.whole ? 0 : 4);
    }
    describe_settings(line, in_effect(settings(index), loop(index).last_row().census));
    line.end();
  };
  add_line(CsvLine::Part::header, 0);
  for (std::size_t i = 0; i < size(); ++i) add_line(CsvLine::Part::values, i);
  return text;
}

bool Comparison::mixes_engines() const {
  return std::ranges::any_of(std::span(settings_).first(size()), [this](const Settings& each) {
    return each.engine != settings_[0].engine;
  });
}

void Comparison::configure(std::size_t index, const Settings& settings) {
  if (settings == settings_.at(index)) return;
  // Worlds that have drifted apart would get different bodies, and two engines or a captured load
  // can only be compared from the same start. So these start all again.
  const bool new_start =
      settings.objects != settings_[index].objects || settings.seed != settings_[index].seed ||
      settings.engine != settings_[index].engine || settings.load != settings_[index].load;
  for (Settings& each : settings_) each.load = settings.load;
  for (const Setting& setting : all_settings()) {
    for (std::size_t i = 0; i < most_loops; ++i) {
      if (i == index || !is_a_loops_own(setting)) setting.set(settings_[i], setting.get(settings));
    }
  }
  // A loop has always run one frame ahead, and a very long one would keep the change waiting.
  const bool far_ahead = std::ranges::any_of(loops_, [this](ModelledLoop& loop) {
    return loop.runner().clock().now() - now_ > std::chrono::seconds(1);
  });
  if (new_start || far_ahead) restart();
  for (std::size_t i = 0; i < size(); ++i) loops_[i].runner().configure(settings_[i]);
}

void Comparison::use_load(const CapturedLoad* load) {
  if (load == settings_[0].load) return;
  for (Settings& each : settings_) {
    const Settings loaded = each.with_load(load);
    each.load = load;
    for (const Setting& setting : all_settings()) {
      if (setting.group == SettingGroup::display && setting.name != "smoothing")
        setting.set(each, setting.get(loaded));
    }
  }
  restart();
}

void Comparison::choose(std::size_t index, const Preset& preset) {
  settings_[index] = preset.applied_to(settings_[index]);
  restart();
}

void Comparison::post(const Command& command) {
  for (std::size_t i = 0; i < size(); ++i) {
    const bool behind =
        std::ranges::any_of(refused_, [i](const auto& waiting) { return waiting.first == i; });
    if (behind || !loops_[i].runner().post(command)) refused_.emplace_back(i, command);
  }
}

void Comparison::press(InputChange change) {
  pressed_[change.input] = change.percent;
  for (ModelledLoop& loop : loops_) loop.runner().press(change);
}

std::optional<std::string> Comparison::take_breakdown() {
  for (ModelledLoop& loop : loops_) {
    if (auto why = loop.runner().take_breakdown()) return why;
  }
  return std::nullopt;
}

void Comparison::advance(Duration time) {
  now_ += time;
  for (std::size_t i = 0; i < size(); ++i) {
    loops_[i].advance_to(now_);
    escapes_[i].follow(*loops_[i].picture().snapshot);
  }
  std::erase_if(refused_, [this](const auto& waiting) {
    return loops_[waiting.first].runner().post(waiting.second);
  });
}

}  // namespace looplab
