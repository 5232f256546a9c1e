// parse_command_line. CLI11 is slow to compile, so it stays in this file.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <sstream>

#include "app/cli/invocation.hpp"
#include "app/cli/reference.hpp"
#include "engine/capture/capture.hpp"
#include "engine/core/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/version.hpp"
#include "engine/core/wording.hpp"
#include "engine/experiment/result.hpp"

namespace looplab {
namespace {

constexpr double a_day_s = 86'400;
constexpr const char* own_topic = "own";  // in place of a topic: the command's own help has it

using Handler = std::function<void(const std::string&)>;

/// An option's group in CLI11 is its topic in the help.
const char* topic_of(const Setting& setting) {
  using enum SettingGroup;
  switch (setting.group) {
    case basic:
      return "basic";
    case load:
      return "load";
    case loop:
      return "loop";
    case display:
      return "display";
    case ticks:
      return "ticks";
    case world:
      return "world";
    case foam:
      return "foam";
    case overlays:
      return "window";
    case run:
      break;
  }
  return setting.name == "clock" ? "loop" : "output";
}

/// An option whose handler may throw `bad_value`, to which the flag's name is added.
CLI::Option* add_flag_with_value(CLI::App& app, std::string_view name, std::string_view value_name,
                                 const std::string& help, Handler handle) {
  const std::string flag = fmt::format("--{}", name);
  const Handler named = [flag, handle = std::move(handle)](const std::string& typed) {
    try {
      handle(typed);
    } catch (const Error& problem) {
      throw Error(problem.code(), fmt::format("{}: {}", flag, problem.what()));
    }
  };
  return app.add_option_function(flag, named, help)
      ->type_name(std::string(value_name))
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

double number_in(const std::string& typed, Range range, bool whole) {
  Setting rule{.range = range};
  rule.field.whole = whole;
  return rule.parse(typed);
}

std::filesystem::path path_from(const std::string& typed) {
  if (typed.empty()) throw Error(ErrorCode::bad_value, "the path is empty");
  if (typed.starts_with("--")) {
    throw Error(ErrorCode::bad_value, fmt::format("expected a path, found {}", in_quotes(typed)));
  }
  return typed;
}

WindowSize size_from(const std::string& typed) {
  constexpr double largest = 8192;
  const std::size_t cross = typed.find_first_of("xX");
  if (cross == std::string::npos) {
    throw Error(ErrorCode::bad_value, in_quotes(typed) + " is not a size such as 1280x720");
  }
  const auto side = [](const std::string& text, double least) {
    return static_cast<int>(number_in(text, {least, largest}, true));
  };
  return {side(typed.substr(0, cross), smallest_window.width),
          side(typed.substr(cross + 1), smallest_window.height)};
}

void add_settings(CLI::App& app, std::vector<SettingValue>& values) {
  for (const Setting& setting : all_settings()) {
    const bool scenes_own = setting.group == SettingGroup::world;
    const std::string help =
        fmt::format("{}\n[{}; default {}]", setting.help, setting.accepted(),
                    scenes_own ? "the scene's own" : setting.display(setting.get(Settings{})));
    add_flag_with_value(app, setting.name, setting.choices.empty() ? "N" : "NAME", help,
                        [&setting, &values](const std::string& typed) {
                          values.push_back({&setting, setting.parse(typed)});
                        })
        ->group(topic_of(setting));
  }
}

void add_frame_choice(CLI::App& app, FrameChoice& frames, const char* topic) {
  add_flag_with_value(app, "process", "NAME",
                      "The capture's process, by name or id, or a swap chain; default the one with "
                      "the most frames, and the compositor last.",
                      [&frames](const auto& typed) { frames.process = typed; })
      ->group(topic);
  const auto add = [&](const char* name, const char* help, Duration& time) {
    add_flag_with_value(app, name, "S", help, [&time](const auto& typed) {
      time = from_seconds(number_in(typed, {0, CaptureLimits::longest_capture_s}, false));
    })->group(topic);
  };
  add("from", "Leave out the capture's frames before this second, such as a loading screen.",
      frames.from);
  add("to", "Leave out its frames after this second.", frames.to);
}

void add_load_options(CLI::App& app, LoadFlags& load, const char* topic) {
  add_flag_with_value(app, "load", "FILE",
                      "Take each frame's costs, and the game's own loop, from a capture. Other "
                      "options win, and the clock is virtual unless --clock is given.",
                      [&load](const auto& typed) { load.file = path_from(typed); })
      ->group(topic);
  add_frame_choice(app, load.frames, "load");
}

/// At `--`, CLI11 leaves a subcommand whose positionals all have a value, and the files after it
/// would be lost. A hidden one never gets a value, as FILE takes them all.
void add_files(CLI::App& app, std::vector<std::string>& files, const char* help) {
  app.add_option("FILE", files, help)->type_name("")->required();
  app.add_option("MORE")->group("");
}

void add_run_options(CLI::App& app, RunOptions& run) {
  app.add_option("SCENE", run.scene, "A built-in name (default contact) or a file")->type_name("");
  add_settings(app, run.settings);
  add_load_options(app, run.load, "load");
  Setting presets;
  for (const Preset& preset : all_presets()) presets.choices.push_back(preset.name);
  add_flag_with_value(app, "preset", "NAME", "Start from a known loop: " + presets.accepted() + '.',
                      [&run, presets](const auto& typed) {
                        run.preset = &all_presets()[static_cast<std::size_t>(presets.parse(typed))];
                      })
      ->group("loop");
  add_flag_with_value(
      app, "duration", "S", "End after this many seconds.", [&run](const auto& typed) {
        run.limits.duration = from_seconds(number_in(typed, {0.001, 10'000'000}, false));
      });
  add_flag_with_value(app, "steps", "N", "End after exactly this many steps.",
                      [&run](const auto& typed) {
                        run.limits.steps = std::llround(number_in(typed, {0, 1e12}, true));
                      })
      ->group("output");
  for (const FileKind& kind : file_kinds()) {
    add_flag_with_value(
        app, kind.flag, "FILE", std::string(kind.help),
        [&run, &kind](const auto& typed) { run.outputs.push_back({&kind, path_from(typed)}); })
        ->group("output");
  }
  add_flag_with_value(app, "record", "FILE", "Write a recording that replays exactly.",
                      [&run](const auto& typed) { run.record = path_from(typed); })
      ->group("output");
  app.add_flag("--json", run.json, "Print the summary as one JSON object.")->group("output");
}

void add_window_options(CLI::App& app, WindowCommand& command) {
  const auto add = [&app](std::string_view name, std::string_view value, const char* help,
                          Handler handle) {
    add_flag_with_value(app, name, value, help, std::move(handle))->group("window");
  };
  add("size", "WxH", "The window's size; by default the last, or 1280x720.",
      [&](const auto& typed) {
        command.window.size = size_from(typed);
        command.size_given = true;
      });
  add("ui-scale", "N", "The size of text and controls, 0.5 to 4; by default it follows the window.",
      [&](const auto& typed) {
        command.window.ui_scale = static_cast<float>(number_in(typed, {0.5, 4}, false));
      });
  add("export-dir", "DIR",
      "Where the E, P and V keys save files; default the current folder, or on Windows Documents.",
      [&](const auto& typed) {
        command.window.export_folder = path_from(typed);
        command.window.export_folder_given = true;
      });
  add("replay", "FILE", "Open a recording in the Replay tab.",
      [&](const auto& typed) { command.window.replay = path_from(typed); });
  add("lesson", "NAME", "Open a lesson: a built-in name or number, or a file.",
      [&](const auto& typed) { command.lesson = path_from(typed).string(); });
  add("symptom", "NAME", "Open a symptom, such as jitter, with its cause and its fix.",
      [&](const auto& typed) { command.window.symptom = &symptom_named(typed); });
  add("lang", "NAME", "The window's language, en or ja; by default the locale's.",
      [&](const auto& typed) {
        const Setting rule{.choices = built_in_names("language")};
        command.window.language = rule.format(rule.parse(typed));
      });
  add("theme", "NAME", "dark, or light for high contrast.", [&](const auto& typed) {
    const Setting rule{.choices = {theme_names.begin(), theme_names.end()}};
    command.window.theme = static_cast<Theme>(static_cast<int>(rule.parse(typed)));
  });
  app.add_flag("--present", command.window.present, "Start in presentation mode.")->group("window");
  add("screenshot", "FILE.png", "Save the window at the end of the run.",
      [&](const auto& typed) { command.screenshot = path_from(typed); });
}

SweepCommand::Variation variation_from(const std::string& typed) {
  const std::size_t equals = typed.find('=');
  SweepCommand::Variation variation{tidy(typed.substr(0, equals))};
  variation.key.erase(0, variation.key.find_first_not_of('-'));
  if (equals != std::string::npos) {
    std::istringstream values(typed.substr(equals + 1));
    for (std::string value; std::getline(values >> std::ws, value, ',');)
      variation.values.push_back(value);
  }
  if (variation.key.empty() || variation.values.empty()) {
    throw Error(ErrorCode::bad_value,
                fmt::format("--vary: {} is not a setting and its values, as in mode=single,multi",
                            in_quotes(typed)));
  }
  return variation;
}

/// A timing's name stands for its mean.
const Metric& metric_from(const std::string& typed) {
  const std::string key = tidy(typed);
  for (const TimingInfo& timing : timings) {
    if (key == fmt::format("{}_ms", timing.key))
      return metric_named(fmt::format("{}_mean_ms", timing.key));
  }
  return metric_named(key);
}

void add_sweep_options(CLI::App& app, SweepCommand& sweep) {
  app.add_option("EXPERIMENT", sweep.experiment,
                 "A built-in name or a file; with none, the options describe the sweep")
      ->type_name("");
  app.add_option_function<std::vector<std::string>>(
         "--vary",
         [&](const auto& all) {
           std::ranges::transform(all, std::back_inserter(sweep.varied), variation_from);
         },
         "Try each of these values of a setting, or of scene. Repeat it to try every combination.")
      ->type_name("KEY=A,B,...")
      ->allow_extra_args(false);
  add_flag_with_value(app, "rank", "METRIC",
                      "Print the best case first, by a column of results.csv such as main_fps, "
                      "low_1_fps or press_latency_mean_ms.",
                      [&](const auto& typed) { sweep.rank = &metric_from(typed); });
  add_flag_with_value(app, "out", "DIR",
                      "The folder for results.csv and report.html; an unfinished sweep there "
                      "resumes. With none, the sweep only prints.",
                      [&](const auto& typed) { sweep.folder = path_from(typed); });
  add_flag_with_value(app, "warmup", "S", "Seconds before each run is measured.",
                      [&](const auto& typed) {
                        sweep.warmup = from_seconds(number_in(typed, {0, a_day_s}, false));
                      });
  add_flag_with_value(app, "duration", "S", "Seconds that each run is measured for.",
                      [&](const auto& typed) {
                        sweep.duration = from_seconds(number_in(typed, {0.001, a_day_s}, false));
                      });
  add_flag_with_value(app, "repeats", "N", "Runs of each case.", [&](const auto& typed) {
    sweep.repeats = static_cast<int>(number_in(typed, {1, 1000}, true));
  });
  add_settings(app, sweep.settings);
  add_load_options(app, sweep.load, own_topic);
}

void add_collect_options(CLI::App& app, CollectCommand& collect) {
  add_files(app, collect.files, "Answer sheets, or folders of them");
  add_flag_with_value(app, "lesson", "FILE",
                      "The lesson with the answers: a file, or a built-in name or number.",
                      [&](const auto& typed) { collect.lesson = path_from(typed).string(); })
      ->required();
  add_flag_with_value(app, "csv", "FILE", "Write the table here, and not to standard output.",
                      [&](const auto& typed) { collect.csv = path_from(typed); });
}

void add_analyze_options(CLI::App& app, AnalyzeCommand& analyze) {
  add_files(app, analyze.files,
            "Logs from PresentMon, FrameView, CapFrameX, MangoHud, MSI Afterburner, FRAPS, "
            "Unreal's CSV profiler or --frames-csv, or your game's own, with a column frame_ms");
  add_frame_choice(app, analyze.frames, own_topic);
  add_flag_with_value(app, "baseline", "FILE", "Show each figure's change from this capture.",
                      [&](const auto& typed) { analyze.baseline = path_from(typed).string(); });
  add_flag_with_value(
      app, "tolerance", "PERCENT",
      "End with status 3 if a frame rate or a 1% low is more than this under the baseline's.",
      [&](std::string typed) {
        if (typed.ends_with('%')) typed.pop_back();
        analyze.tolerance = number_in(typed, {0, 100}, false) / 100;
      });
  add_flag_with_value(app, "out", "DIR", "The folder for results.csv and report.html.",
                      [&](const auto& typed) { analyze.folder = path_from(typed); });
  app.add_flag("--json", analyze.json, "Print one JSON object, or an array for several files.");
}

// Options may also come before the subcommand, where they are read as the window's.

void add_earlier_choice(FrameChoice& frames, const FrameChoice& earlier) {
  if (frames.process.empty()) frames.process = earlier.process;
  if (frames.from == Duration::zero()) frames.from = earlier.from;
  if (frames.to == never) frames.to = earlier.to;
}

SweepCommand with_earlier_options(SweepCommand sweep, const RunOptions& earlier) {
  sweep.settings.insert(sweep.settings.begin(), earlier.settings.begin(), earlier.settings.end());
  if (sweep.load.file.empty()) sweep.load.file = earlier.load.file;
  add_earlier_choice(sweep.load.frames, earlier.load.frames);
  return sweep;
}

AnalyzeCommand with_earlier_options(AnalyzeCommand analyze, const RunOptions& earlier) {
  analyze.json = analyze.json || earlier.json;
  add_earlier_choice(analyze.frames, earlier.load.frames);
  return analyze;
}

void add_log_level(CLI::App& app, LogLevel& level) {
  add_flag_with_value(
      app, "log-level", "NAME", list_of(log_level_names) + "; default warn",
      [&level](const std::string& typed) {
        const Setting rule{.choices = {log_level_names.begin(), log_level_names.end()}};
        level = static_cast<LogLevel>(static_cast<int>(rule.parse(typed)));
      })
      ->group("output");
}

CommandReference reference_of(const CLI::App& app) {
  CommandReference command{app.get_parent() != nullptr ? app.get_name() : "",
                           app.get_parent() != nullptr ? app.get_description() : "Open the window"};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty()) continue;
    if (option->get_lnames().empty()) {
      const char* more = option->get_items_expected_max() > 1 ? "..." : "";
      command.options.push_back({{}, option->get_name() + more, option->get_description()});
    } else {
      const bool is_switch = option->get_items_expected_max() == 0;
      const std::string& name = option->get_lnames()[0];
      const std::string group =
          name == "help" || name == "version" ? "output" : option->get_group();
      const bool has_topic = std::ranges::count(help_topics(), group) != 0;
      command.options.push_back({name, is_switch ? "" : option->get_type_name(),
                                 option->get_description(), has_topic ? group : ""});
    }
  }
  return command;
}

std::vector<CommandReference> references_of(const CLI::App& app) {
  std::vector commands{reference_of(app)};
  for (const CLI::App* sub : app.get_subcommands({})) commands.push_back(reference_of(*sub));
  return commands;
}

std::string generated(const CLI::App& app, const std::string& typed) {
  const Setting rule{.choices = {"man", "bash"}};
  return (rule.parse(typed) == 0 ? manual_page : bash_completion)(references_of(app));
}

/// For `--help`, which may have a topic after it.
std::string help_for(const CLI::App& app, std::span<const char* const> arguments) {
  const std::string_view last = arguments.back();
  if (arguments.size() == 3 && std::ranges::count(help_topics(), last) != 0 &&
      std::string_view(arguments[1]).starts_with('-'))
    return topic_help(references_of(app), last);
  return command_help(references_of(app),
                      app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name());
}

/// Names the first argument that was not understood, and the nearest flag.
void refuse_extras(const CLI::App& app) {
  std::vector<std::string> extras = app.remaining();
  // CLI11 leaves the `--` that ends the options among them.
  const bool options_ended = !extras.empty() && extras.front() == "--";
  if (options_ended) extras.erase(extras.begin());
  if (extras.empty()) return;
  const std::string& extra = extras.front();
  if (options_ended || !extra.starts_with('-')) {
    throw Error(ErrorCode::bad_value,
                fmt::format("unexpected argument {}; see --help", in_quotes(extra)));
  }
  std::vector<std::string_view> flags;
  for (const CLI::Option* option : app.get_options()) {
    flags.insert(flags.end(), option->get_lnames().begin(), option->get_lnames().end());
  }
  const std::string flag = extra.substr(0, extra.find('='));
  const std::string bare = flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
  const CLI::App* top = app.get_parent();
  if (top != nullptr && top->get_option_no_throw("--" + bare) != nullptr) {
    throw Error(ErrorCode::bad_value,
                fmt::format("{} is an option of the window{}, not of `looplab {}`", flag,
                            top->get_subcommand("run")->get_option_no_throw("--" + bare) != nullptr
                                ? " and `run`"
                                : "",
                            app.get_name()));
  }
  const std::string_view nearest = nearest_name(bare, flags);
  const std::string advice =
      resembles(bare, nearest) ? fmt::format("did you mean --{}?", nearest) : "see --help";
  throw Error(ErrorCode::bad_value, fmt::format("unknown option {}; {}", in_quotes(flag), advice));
}

/// A misspelt subcommand would otherwise be taken for a scene.
void refuse_misspelt_subcommand(const CLI::App& app, const std::string& scene) {
  if (std::error_code unknown; std::filesystem::exists(scene, unknown)) return;
  for (const CLI::App* sub : app.get_subcommands({})) {
    if (!resembles(scene, sub->get_name())) continue;
    throw Error(ErrorCode::bad_value, fmt::format("unknown subcommand {}; did you mean {}?",
                                                  in_quotes(scene), sub->get_name()));
  }
}

}  // namespace

Invocation parse_command_line(int count, const char* const* arguments) {
  CLI::App app("", "looplab");
  app.allow_windows_style_options(false);  // or on Windows /data/a.json would be an option
  app.allow_extras()->require_subcommand(0, 1);
  app.set_version_flag("--version", fmt::format("looplab {}", version()),
                       "Print the version and exit");

  Invocation invocation;
  WindowCommand window;
  SweepCommand sweep{.typed = "looplab"};
  for (int i = 1; i < count; ++i) sweep.typed += ' ' + shell_word(arguments[i]);
  CheckCommand check;
  CollectCommand collect;
  AnalyzeCommand analyze;
  ReplayCommand replay;
  // Each subcommand fills in its own options; the one that was named is then chosen.
  const auto subcommand = [&](const char* name, const char* help, auto make) {
    CLI::App* sub = app.add_subcommand(name, help);
    add_log_level(*sub, invocation.log_level);
    sub->callback([&invocation, make] { invocation.command = make(); });
    return sub;
  };
  std::optional<PrintCommand> reference;
  add_flag_with_value(app, "generate", "KIND",
                      "Print the manual page (man) or the completion (bash) and exit",
                      [&](const auto& typed) { reference = {generated(app, typed)}; })
      ->group("output");
  add_log_level(app, invocation.log_level);
  add_run_options(app, window.run);
  add_window_options(app, window);
  CLI::App& run = *subcommand("run", "The same run with no window; 10 s unless told otherwise",
                              [&] { return RunCommand{window.run}; });
  add_run_options(run, window.run);
  add_flag_with_value(
      run, "warmup", "S", "Leave this many seconds out of the summary, before --duration starts.",
      [&](const auto& typed) {
        window.run.limits.warmup = from_seconds(number_in(typed, {0, a_day_s}, false));
      });
  add_sweep_options(
      *subcommand("sweep", "Try several settings, or run an experiment, and compare the results",
                  [&] { return with_earlier_options(sweep, window.run); }),
      sweep);
  subcommand("replay", "Simulate a recording again; succeed if every hash is reproduced",
             [&] { return replay; })
      ->add_option("FILE", replay.file, "A recording")
      ->type_name("")
      ->required();
  subcommand("check", "Validate a file", [&] { return check; })
      ->add_option("FILE", check.file,
                   "A scene, an experiment, a lesson, an answer sheet, a comparison, a recording "
                   "or a capture")
      ->type_name("")
      ->required();
  add_collect_options(*subcommand("collect", "Mark answer sheets against a lesson, in one table",
                                  [&] { return collect; }),
                      collect);
  add_analyze_options(
      *subcommand("analyze",
                  "Say what a log of a game's frame times shows, and what usually cures it",
                  [&] { return with_earlier_options(analyze, window.run); }),
      analyze);
  subcommand("list", "List what is built in", [] { return ListCommand{}; });
  std::string topic;
  subcommand("help", "Show the options of one topic",
             [&] { return PrintCommand{topic_help(references_of(app), tidy(topic))}; })
      ->add_option("TOPIC", topic, "A topic, or a command")
      ->type_name("");

  try {
    app.parse(count, arguments);
  } catch (const CLI::CallForHelp&) {
    return {PrintCommand{help_for(app, {arguments, static_cast<std::size_t>(count)})}};
  } catch (const CLI::CallForVersion& call) {
    return {PrintCommand{std::string(call.what()) + '\n'}};
  } catch (const CLI::ParseError& problem) {
    throw Error(ErrorCode::bad_value, fmt::format("{}; see --help", problem.what()));
  }
  if (reference) return {*reference};
  for (const CLI::App* sub : app.get_subcommands()) refuse_extras(*sub);
  if (app.get_subcommands().empty()) refuse_misspelt_subcommand(app, window.run.scene);
  refuse_extras(app);
  if (app.get_subcommands().empty()) {
    invocation.command = window;
  } else if (!window.screenshot.empty()) {
    throw Error(ErrorCode::bad_value, "--screenshot needs the window; leave out the subcommand");
  }
  return invocation;
}

}  // namespace looplab
