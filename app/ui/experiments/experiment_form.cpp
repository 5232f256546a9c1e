#include "app/ui/experiments/experiment_form.hpp"

#include "app/ui/kit/form.hpp"
#include "app/ui/kit/load_control.hpp"
#include "app/ui/kit/setting_control.hpp"
#include "app/ui/kit/widgets.hpp"
#include "engine/core/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/experiment/chart.hpp"
#include "engine/experiment/experiment_file.hpp"

namespace looplab {
namespace {

/// Some labels make sense only under the title of their tab.
Text label_with_group(const Setting& setting) {
  const TextView label = translated(setting.label);
  if (setting.group == SettingGroup::ticks) return Text("{}: {}", TextView("Ticks"), label);
  return setting.group == SettingGroup::foam ? Text("{}: {}", TextView("Foam"), label)
                                             : Text(label);
}

class ExperimentForm {
 public:
  ExperimentForm(Ui& ui, Rect rect, const Experiment& now, std::span<const IdleVariation> idle)
      : ui_(ui), stack_(ui, "experiment form", rect), now_(now), idle_(idle) {}

  void show(const std::function<PresentScene()>& present) {
    if (const auto name = form_.text({"Name", {}, "The title of the report."}, now_.name))
      change([&](Experiment& e) { e.name = *name; });
    show_start(present);
    section("Vary");
    for (std::size_t i = 0; i < now_.factors.size(); ++i) {
      show_factor(i);
      warn_if_idle(i);
    }
    add_factor();
    section("Chart");
    show_charts();
    section("Each run");
    show_runs();
  }

  std::optional<Experiment> changed;

 private:
  void change(const std::function<void(Experiment&)>& edit) {
    try {
      Experiment draft = changed.value_or(now_);
      edit(draft);
      changed = checked(draft);
      ui_.clear_warning();
    } catch (const Error& problem) {
      ui_.warn(Text("Cannot change the experiment: {}", translated(problem.what())));
    }
  }

  void section(TextView title) {
    stack_.row(0, ui_.tight());
    stack_.heading(title);
  }

  void show_start(const std::function<PresentScene()>& present) {
    Rect row = stack_.row(ui_.px(24), ui_.px(6));
    const Button take{"Take from sandbox",
                      "Start from the scene and the settings that the sandbox has now."};
    if (button(ui_, row.cut_right(button_width(ui_, take), ui_.tight()), take))
      change([&](Experiment& e) { start_from(e, present()); });
    const Origin origin =
        built_in_named("scene", now_.scene_origin) ? Origin::built_in : Origin::user;
    ui_.text(row, Text("Scene: {}", text_from(origin, now_.scene->name)));

    Text settings;
    for (const auto& [setting, value] : now_.given) {
      if (setting->name == "clock" || !can_vary(now_, *setting)) continue;
      const std::string shown = setting->display(value);
      const Text one("{} {}", translated(setting->label),
                     setting->choices.empty() ? verbatim(shown) : translated(shown));
      settings = settings.english().empty() ? one : Text("{}, {}", settings, one);
    }
    if (!settings.english().empty()) stack_.paragraph(settings);
  }

  void show_factor(std::size_t index) {
    const Factor& factor = now_.factors[index];
    const Setting* setting = factor.setting;
    const bool of_presets = is_of_presets(factor);
    Rect row = stack_.row(ui_.px(24), ui_.tight());
    if (remove_button(ui_, row.cut_right(ui_.px(22), ui_.px(2)), "factor " + factor.key,
                      "Stop varying this."))
      change([&](Experiment& e) { stop_varying(e, index); });
    if (factor.numeric()) {
      const Rect field = row.cut_right(ui_.px(150), ui_.tight());
      ui_.tooltip(field, "A list such as 30, 60, 120, or a range such as 0 to 50 by 10.");
      if (const auto typed =
              value_field(ui_, field, "values of " + factor.key, values_text(factor)))
        change([&](Experiment& e) {
          set_values(e.factors.at(index), parse_values(*setting, *typed));
        });
    }
    if (setting != nullptr) {
      ui_.tooltip(row, translated(setting->help));
      ui_.flow(row, label_with_group(*setting), TextStyle::body, palette::text);
      if (ui_.text_width(translated(setting->unit), TextStyle::small) <= row.width())
        ui_.text(row, translated(setting->unit), TextStyle::small, palette::muted);
    } else {
      ui_.text(row, of_presets ? TextView("Loop presets") : verbatim(factor.name));
    }
    if (setting != nullptr && !factor.numeric()) {
      std::vector<Level> all;
      all.reserve(setting->choices.size());
      for (const std::string_view name : setting->choices)
        all.push_back({std::string(name), {{setting, static_cast<double>(all.size())}}});
      choose_levels(index, all);
    } else if (of_presets) {
      std::vector<Level> all;
      std::ranges::transform(all_presets(), std::back_inserter(all), level_of);
      choose_levels(index, all);
    } else if (setting == nullptr) {
      std::string names;
      for (const Level& level : factor.levels)
        names.append(names.empty() ? "" : "; ").append(level.label);
      stack_.paragraph(verbatim(names));
    }
  }

  void warn_if_idle(std::size_t index) {
    const Factor& factor = now_.factors[index];
    const auto name_of = [&](std::size_t at) {
      const Level& level = factor.levels[at];
      if (factor.setting == nullptr)
        return Text(is_of_presets(factor) ? translated(level.label) : verbatim(level.label));
      return Text(translated(factor.setting->display(level.changes[0].value)));
    };
    for (const IdleVariation& idle : idle_) {
      if (idle.factor != index) continue;
      const TextView why = translated(idle.why);
      Text note("No effect, as {}.", why);
      if (idle.setting == nullptr) {
        note = Text("{} and {} give the same runs, as {}.", name_of(idle.levels.first),
                    name_of(idle.levels.second), why);
      } else if (factor.setting == nullptr) {
        note = Text("{}: {}", label_with_group(*idle.setting), note);
      }
      stack_.paragraph(note, palette::warning);
      ui_.landmarks.state("idle " + factor.key, note.english());
    }
  }

  /// A button for each, which takes it into the factor or out of it.
  void choose_levels(std::size_t index, const std::vector<Level>& all) {
    const Factor& factor = now_.factors[index];
    const auto is_in = [&](const Level& wanted) {
      return std::ranges::any_of(factor.levels, [&](const Level& level) {
        return factor.setting != nullptr ? level.changes[0].value == wanted.changes[0].value
                                         : level.label == wanted.label;
      });
    };
    const std::size_t columns = all.size() == 2 || all.size() == 4 ? 2 : 3;
    Rect row;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (i % columns == 0) row = stack_.row(ui_.px(22), ui_.tight());
      if (!chip(ui_, row.column(i % columns, columns, ui_.tight()), "level of " + factor.key,
                translated(all[i].label), is_in(all[i])))
        continue;
      change([&](Experiment& e) {
        std::vector<Level>& levels = e.factors.at(index).levels;
        levels.clear();
        std::ranges::copy_if(all, std::back_inserter(levels),
                             [&](const Level& each) { return is_in(each) != (&each == &all[i]); });
        if (levels.empty()) throw Error(ErrorCode::bad_value, "one value must stay");
      });
    }
  }

  void add_factor() {
    std::vector<const Setting*> settings;
    std::vector<Text> labels;
    if (can_vary_loops(now_)) {
      settings.push_back(nullptr);
      labels.emplace_back(TextView("Loop presets"));
    }
    for (const Setting& setting : all_settings()) {
      if (!is_offered(setting, *now_.scene) || setting.needs_window || !can_vary(now_, setting))
        continue;
      settings.push_back(&setting);
      labels.push_back(label_with_group(setting));
    }
    const auto chosen =
        menu_button(ui_, stack_.row(ui_.px(24), ui_.px(6)).cut_left(ui_.px(200)), "Add a setting",
                    std::vector<TextView>(labels.begin(), labels.end()));
    if (!chosen) return;
    change([setting = settings[*chosen]](Experiment& e) {
      setting != nullptr ? vary(e, *setting) : vary_loops(e);
    });
  }

  void show_charts() {
    for (std::size_t i = 0; i < now_.charts.size(); ++i) {
      Rect row = stack_.row(ui_.px(20), ui_.px(2));
      if (now_.charts.size() > 1 &&
          remove_button(ui_, row.cut_right(ui_.px(22)), Text("chart {}", i + 1).english(),
                        "Remove this chart.")) {
        change([at = static_cast<std::ptrdiff_t>(i)](Experiment& e) {
          e.chart_options.resize(e.charts.size());
          e.chart_options.erase(e.chart_options.begin() + at);
          e.charts.erase(e.charts.begin() + at);
        });
      }
      const ChartOptions options =
          i < now_.chart_options.size() ? now_.chart_options[i] : ChartOptions{};
      const Text title = Chart{.metric = now_.charts[i],
                               .against = options.against,
                               .part = options.only.value_or("")}
                             .title();
      ui_.text(row, title, options.against != nullptr ? TextStyle::small : TextStyle::body);
      ui_.tooltip(row, title);
    }
    std::vector<const Metric*> metrics;
    std::vector<Text> labels;
    for (const Metric& metric : all_metrics()) {
      // results.csv has every part of each timing, which would be too many for a list.
      const bool part_of_timing = metric.label.find(", ") != std::string::npos;
      const bool usual =
          !part_of_timing || metric.key.ends_with("_mean_ms") || metric.key.ends_with("_p99_ms");
      if (!usual || std::ranges::count(now_.charts, &metric) > 0) continue;
      metrics.push_back(&metric);
      labels.push_back(metric_label(metric));
    }
    stack_.row(0, ui_.px(2));
    if (const auto chosen =
            menu_button(ui_, stack_.row(ui_.px(24), ui_.px(6)).cut_left(ui_.px(200)), "Add a chart",
                        std::vector<TextView>(labels.begin(), labels.end())))
      change([&](Experiment& e) { e.charts.push_back(metrics[*chosen]); });
  }

  void show_runs() {
    Settings kept = now_.base;
    captured_load_card(ui_, stack_, kept);
    if (kept.load != now_.base.load) change([](Experiment& e) { e.base.load = nullptr; });
    const Setting& clock = setting_named("clock");
    constexpr std::array<TextView, 2> clocks{"real", "virtual"};
    if (const auto chosen = form_.choice({translated(clock.label), {}, translated(clock.help)},
                                         clocks, static_cast<std::size_t>(now_.base.clock)))
      change([&](Experiment& e) { give(e, {&clock, static_cast<double>(*chosen)}); });

    const auto seconds = [&](const FieldInfo& info, Duration value, auto member) {
      if (const auto typed = form_.number(info, static_cast<float>(to_seconds(value))))
        change([&](Experiment& e) { e.*member = from_ms(std::round(*typed * 1000.0)); });
    };
    if (now_.simulated) {
      seconds({"Simulated time",
               "s",
               "Each run lasts until its world has come this far.",
               {0.001, 86'400}},
              *now_.simulated, &Experiment::simulated);
    } else {
      seconds({"Warm-up", "s", "The start of each run, which is not measured.", {0, 86'400}},
              now_.warmup, &Experiment::warmup);
      seconds({"Duration", "s", "How long each run is measured.", {0.001, 86'400}}, now_.duration,
              &Experiment::duration);
    }
    if (const auto repeats = form_.number(
            {"Repeats", {}, "How often each case runs, each time with the next seed.", {1, 1000}},
            static_cast<float>(now_.repeats), true))
      change([&](Experiment& e) { e.repeats = static_cast<int>(*repeats); });
  }

  Ui& ui_;
  Stack stack_;
  Form form_{ui_, stack_};
  const Experiment& now_;
  std::span<const IdleVariation> idle_;
};

}  // namespace

std::optional<Experiment> experiment_form(Ui& ui, Rect rect, const Experiment& now,
                                          std::span<const IdleVariation> idle,
                                          const std::function<PresentScene()>& present) {
  ExperimentForm form(ui, rect, now, idle);
  form.show(present);
  return std::move(form.changed);
}

}  // namespace looplab
