// parse_command_line. CLI11 is slow to compile, so it stays in this file.
#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "app/cli/invocation.hpp"
#include "app/cli/reference.hpp"
#include "engine/core/assets.hpp"
#include "engine/core/error.hpp"
#include "engine/core/version.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

constexpr const char* examples = R"(Examples:
  # Watch bodies tunnel through the walls
  looplab --mode single --overload 3000000
  # Measure with no window
  looplab run --duration 5 --csv rates.csv
  # Model a loop, with the same result on every run
  looplab run --clock virtual --frame-cost 40 --preset godot --json
  # Reproduce the published overload table
  looplab sweep overload --out results
  # Compare two captures of your own game, and try one under another loop
  looplab analyze before.csv after.csv --out report
  looplab run --load after.csv --mode jobs --fps 0
  # Mark a class's answer sheets
  looplab collect sheets --lesson homework.json --csv marks.csv

Exit status: 0 success, 1 a failure while running, 2 bad usage or a bad input file.)";

constexpr double a_day_s = 86'400;

using Handler = std::function<void(const std::string&)>;

/// CLI11's own shows a hidden positional as "[]".
struct HelpFormatter final : CLI::Formatter {
  HelpFormatter() { column_width(26); }
  std::string make_option_usage(const CLI::Option* option) const override {
    return option->get_group().empty() ? "" : Formatter::make_option_usage(option);
  }
};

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
        fmt::format("{}\n{}; default {}", setting.help, setting.accepted(),
                    scenes_own ? "the scene's own" : setting.display(setting.get(Settings{})));
    add_flag_with_value(app, setting.name, setting.choices.empty() ? "N" : "NAME", help,
                        [&setting, &values](const std::string& typed) {
                          values.push_back({&setting, setting.parse(typed)});
                        })
        ->group("Settings");
  }
}

void add_process(CLI::App& app, std::string& process) {
  add_flag_with_value(app, "process", "NAME",
                      "The capture's process, by name or id, or a swap chain; default the one with "
                      "the most frames.",
                      [&process](const auto& typed) { process = typed; });
}

void add_load_options(CLI::App& app, LoadFlags& load) {
  add_flag_with_value(
      app, "load", "FILE",
      "Take each frame's costs from a capture; the clock is then virtual unless --clock is given.",
      [&load](const auto& typed) { load.file = path_from(typed); });
  add_process(app, load.process);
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
  add_load_options(app, run.load);
  Setting presets;
  for (const Preset& preset : all_presets()) presets.choices.push_back(preset.name);
  add_flag_with_value(app, "preset", "NAME", "Start from a known loop: " + presets.accepted() + '.',
                      [&run, presets](const auto& typed) {
                        run.preset = &all_presets()[static_cast<std::size_t>(presets.parse(typed))];
                      });
  add_flag_with_value(
      app, "duration", "S", "End after this many seconds.", [&run](const auto& typed) {
        run.limits.duration = from_seconds(number_in(typed, {0.001, 10'000'000}, false));
      });
  add_flag_with_value(app, "steps", "N", "End after exactly this many steps.",
                      [&run](const auto& typed) {
                        run.limits.steps = std::llround(number_in(typed, {0, 1e12}, true));
                      });
  for (const FileKind& kind : file_kinds()) {
    add_flag_with_value(
        app, kind.flag, "FILE", std::string(kind.help),
        [&run, &kind](const auto& typed) { run.outputs.push_back({&kind, path_from(typed)}); })
        ->group("Output");
  }
  add_flag_with_value(app, "record", "FILE", "Write a recording that replays exactly.",
                      [&run](const auto& typed) { run.record = path_from(typed); })
      ->group("Output");
  app.add_flag("--json", run.json, "Print the summary as one JSON object.")->group("Output");
}

void add_window_options(CLI::App& app, WindowCommand& command) {
  const auto add = [&app](std::string_view name, std::string_view value, const char* help,
                          Handler handle) {
    add_flag_with_value(app, name, value, help, std::move(handle))->group("Window");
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
  add("lang", "NAME", "The window's language, en or ja; by default the locale's.",
      [&](const auto& typed) {
        const Setting rule{.choices = built_in_names("language")};
        command.window.language = rule.format(rule.parse(typed));
      });
  add("theme", "NAME", "dark, or light for high contrast.", [&](const auto& typed) {
    const Setting rule{.choices = {theme_names.begin(), theme_names.end()}};
    command.window.theme = static_cast<Theme>(static_cast<int>(rule.parse(typed)));
  });
  app.add_flag("--present", command.window.present, "Start in presentation mode.")->group("Window");
  add("screenshot", "FILE.png", "Save the window at the end of the run.",
      [&](const auto& typed) { command.screenshot = path_from(typed); });
}

void add_sweep_options(CLI::App& app, SweepCommand& sweep) {
  app.add_option("EXPERIMENT", sweep.experiment, "A built-in name or a file")
      ->type_name("")
      ->required();
  add_flag_with_value(
      app, "out", "DIR",
      "The folder for results.csv and report.html; an unfinished sweep there resumes.",
      [&](const auto& typed) { sweep.folder = path_from(typed); })
      ->required();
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
  add_load_options(app, sweep.load);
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
            "Captures from PresentMon, FrameView, CapFrameX, MangoHud or --frames-csv");
  add_process(app, analyze.process);
  add_flag_with_value(app, "out", "DIR", "The folder for results.csv and report.html.",
                      [&](const auto& typed) { analyze.folder = path_from(typed); });
  app.add_flag("--json", analyze.json, "Print one JSON object, or an array for several files.");
}

// Options may also come before the subcommand, where they are read as the window's.

SweepCommand with_earlier_options(SweepCommand sweep, const RunOptions& earlier) {
  sweep.settings.insert(sweep.settings.begin(), earlier.settings.begin(), earlier.settings.end());
  if (sweep.load.file.empty()) sweep.load.file = earlier.load.file;
  if (sweep.load.process.empty()) sweep.load.process = earlier.load.process;
  return sweep;
}

AnalyzeCommand with_earlier_options(AnalyzeCommand analyze, const RunOptions& earlier) {
  analyze.json = analyze.json || earlier.json;
  if (analyze.process.empty()) analyze.process = earlier.load.process;
  return analyze;
}

void add_log_level(CLI::App& app, LogLevel& level) {
  add_flag_with_value(
      app, "log-level", "NAME", list_of(log_level_names) + "; default warn",
      [&level](const std::string& typed) {
        const Setting rule{.choices = {log_level_names.begin(), log_level_names.end()}};
        level = static_cast<LogLevel>(static_cast<int>(rule.parse(typed)));
      });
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
      command.options.push_back({option->get_lnames()[0], is_switch ? "" : option->get_type_name(),
                                 option->get_description()});
    }
  }
  return command;
}

std::string generated(const CLI::App& app, const std::string& typed) {
  std::vector commands{reference_of(app)};
  for (const CLI::App* sub : app.get_subcommands({})) commands.push_back(reference_of(*sub));
  const Setting rule{.choices = {"man", "bash"}};
  return rule.parse(typed) == 0 ? manual_page(commands, examples) : bash_completion(commands);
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
  CLI::App app(
      "A 2D physics sandbox that makes game loops visible and measurable.\n"
      "With no subcommand it opens the window.",
      "looplab");
  app.allow_windows_style_options(false);  // or on Windows /data/a.json would be an option
  app.allow_extras()->require_subcommand(0, 1)->footer(examples);
  app.set_version_flag("--version", fmt::format("looplab {}", version()),
                       "Print the version and exit");
  app.formatter(std::make_shared<HelpFormatter>());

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
                      [&](const auto& typed) { reference = {generated(app, typed)}; });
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
  add_sweep_options(*subcommand("sweep", "Run an experiment; write results.csv and report.html",
                                [&] { return with_earlier_options(sweep, window.run); }),
                    sweep);
  subcommand("replay", "Simulate a recording again; succeed if every hash is reproduced",
             [&] { return replay; })
      ->add_option("FILE", replay.file, "A recording")
      ->type_name("")
      ->required();
  subcommand("check", "Validate a file", [&] { return check; })
      ->add_option("FILE", check.file,
                   "A scene, an experiment, a lesson, an answer sheet, a recording or a capture")
      ->type_name("")
      ->required();
  add_collect_options(*subcommand("collect", "Mark answer sheets against a lesson, in one table",
                                  [&] { return collect; }),
                      collect);
  add_analyze_options(
      *subcommand("analyze", "Give the frame rates, lows and plots of frame-time captures",
                  [&] { return with_earlier_options(analyze, window.run); }),
      analyze);
  subcommand("list", "List what is built in", [] { return ListCommand{}; });

  try {
    app.parse(count, arguments);
  } catch (const CLI::CallForHelp&) {
    return {PrintCommand{app.help()}};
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
