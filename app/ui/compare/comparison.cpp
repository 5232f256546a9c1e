#include "app/ui/compare/comparison.hpp"

namespace looplab {

bool Comparison::is_own(const Setting& setting) {
  return setting.name == "mode" || setting.name == "terrain" || setting.name == "engine" ||
         setting.group == SettingGroup::loop || setting.group == SettingGroup::display;
}

Comparison::Comparison(std::shared_ptr<const Scene> scene, const Settings& settings,
                       AskUser ask_user)
    : scene_(std::move(scene)), ask_user_(std::move(ask_user)) {
  constexpr std::array<std::string_view, most_loops> first{"delta", "threaded", "unity", "bevy"};
  for (std::size_t i = 0; i < most_loops; ++i) {
    presets_[i] = &*std::ranges::find(all_presets(), first[i], &Preset::name);
    settings_[i] = presets_[i]->applied_to(settings);
    settings_[i].clock = ClockKind::modelled;
  }
  resize(2);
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
  const Preset* chosen = presets_.at(index);
  return chosen->applied_to(settings_[index]) == settings_[index] ? chosen : nullptr;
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
      if (i == index || !is_own(setting)) setting.set(settings_[i], setting.get(settings));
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
  presets_.at(index) = &preset;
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
