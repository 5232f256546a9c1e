// The parts of reference.hpp that a terminal shows.
#include <fmt/core.h>

#include <algorithm>

#include "app/cli/reference.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"

namespace looplab {
namespace {

struct Topic {
  std::string_view name;
  std::string_view about;
};

constexpr std::array topics{
    Topic{"basic", "The mode, the overload, the objects and the device"},
    Topic{"load", "Artificial costs and spikes, and a capture as the load"},
    Topic{"loop", "Step policies, rates, hand-offs, presets and the clock"},
    Topic{"display", "The frame cap, smoothing, and the emulated GPU and display"},
    Topic{"world", "The physics engine and the scene"},
    Topic{"ticks", "The tick scheduler"},
    Topic{"foam", "Foam, and the threads that work on it"},
    Topic{"output", "CSV files, traces, recordings and the log"},
    Topic{"window", "Size, theme, language, lessons and overlays"},
    Topic{"all", "Every one of these"},
};

struct Example {
  std::string_view command;
  std::string_view purpose;
  std::string_view words;
};

constexpr std::array examples{
    Example{"", "Slow frames make bodies tunnel through the walls",
            "--mode single --overload 3000000"},
    Example{"", "With physics on its own thread they do not; export the rates",
            "--mode multi --overload 3000000 --csv rates.csv"},
    Example{"", "Find out why your own game stutters", "analyze frames.csv"},
    Example{"run", "Measure with no window", "--duration 5 --csv rates.csv"},
    Example{"run", "Model a loop, with the same result on every run",
            "--clock virtual --frame-cost 40 --preset godot --json"},
    Example{"run", "Try your own game's capture under another loop",
            "--load frames.csv --mode jobs --fps 0"},
    Example{
        "sweep", "Find the lowest latency for given costs at 144 Hz",
        "--clock virtual --display 144 --frame-cost 4 --gpu-cost 5 --rank press_latency_ms \\\n"
        "    --vary mode=single,multi,pipelined,jobs --vary swapchain=fifo,mailbox,immediate,vrr"},
    Example{"sweep", "Find the loop that gives your own game the most frames",
            "--load frames.csv --vary mode=single,pipelined,jobs --rank main_fps"},
    Example{"sweep", "Reproduce the published overload table", "overload --out results"},
    Example{"analyze", "Name the cause, and leave out 5 s of loading", "frames.csv --from 5"},
    Example{"analyze", "Compare two captures in a report", "before.csv after.csv --out report"},
    Example{"analyze", "Fail a build that is over 5% slower",
            "new.csv --baseline old.csv --tolerance 5"},
    Example{"replay", "Check a recording that --record made", "run.looprec"},
    Example{"check", "Find the mistakes in a scene", "my-scene.json"},
    Example{"collect", "Mark a class's answer sheets",
            "sheets --lesson homework.json --csv marks.csv"},
    Example{"list", "See the names of the scenes, lessons and experiments", ""},
    Example{"help", "See the options of the emulated display", "display"},
};

/// What the main job needs, whatever their topics.
constexpr std::array<std::string_view, 6> first_options{"mode",     "overload", "objects",
                                                        "duration", "csv",      "json"};

constexpr std::array<std::string_view, 4> options_of_run{"clock", "load", "steps", "frames-csv"};

constexpr std::size_t help_column = 26;

std::string option_lines(const OptionReference& option) {
  const std::string name =
      option.name.empty() ? "" : "--" + option.name + (option.value.empty() ? "" : " ");
  std::string help = option.help;
  std::ranges::replace(help, '\n', ' ');
  return wrapped(help, help_column, "  " + name + option.value);
}

std::string topic_lines() {
  std::string text = "\nMore options, with `looplab help TOPIC`:\n";
  for (const auto& [name, about] : topics)
    text += wrapped(about, help_column, fmt::format("  {}", name));
  return text;
}

std::string usage_of(const CommandReference& command) {
  std::string usage = command.name.empty() ? "Usage: looplab" : "Usage: looplab " + command.name;
  for (const OptionReference& option : command.options) {
    if (option.name.empty())
      usage += option.value.starts_with("FILE") ? ' ' + option.value : " [" + option.value + ']';
  }
  return usage +
         (command.name.empty() ? " [OPTIONS]\n       looplab COMMAND [OPTIONS]\n" : " [OPTIONS]\n");
}

}  // namespace

std::vector<std::string_view> help_topics() {
  std::vector<std::string_view> names;
  names.reserve(topics.size());
  for (const Topic& topic : topics) names.push_back(topic.name);
  return names;
}

std::string examples_of(std::string_view command) {
  std::string text;
  for (const Example& example : examples) {
    if (example.command != command) continue;
    text += fmt::format("  # {}\n  looplab", example.purpose);
    for (const std::string_view part : {command, example.words})
      text.append(part.empty() ? "" : " ").append(part);
    text += '\n';
  }
  return text;
}

std::string command_help(std::span<const CommandReference> commands, std::string_view name) {
  const CommandReference& command = *std::ranges::find(commands, name, &CommandReference::name);
  const bool runs = name.empty() || name == "run";
  std::string text =
      name.empty()
          ? "Looplab is a 2D physics sandbox that makes game loops visible and measurable.\n"
            "With no command it opens the window.\n"
          : command.help + ".\n";
  text += '\n' + usage_of(command) + "\nExamples:\n" + examples_of(name);
  std::string options;
  for (const OptionReference& option : command.options) {
    const bool is_first = (runs && std::ranges::count(first_options, option.name) != 0) ||
                          (name == "run" && std::ranges::count(options_of_run, option.name) != 0);
    if (option.topic.empty() || is_first) options += option_lines(option);
  }
  if (!options.empty()) text += "\nOptions:\n" + options;
  if (name.empty()) {
    text += "\nCommands, each with its own --help:\n";
    for (const CommandReference& each : commands.subspan(1)) {
      if (each.name != "help") text += wrapped(each.help, help_column, "  " + each.name);
    }
  }
  if (runs || name == "sweep" || name == "help") text += topic_lines();
  return name.empty() || name == "analyze" ? fmt::format("{}\n{}\n", text, exit_statuses) : text;
}

std::string topic_help(std::span<const CommandReference> commands, std::string_view topic) {
  if (std::ranges::count(commands, topic, &CommandReference::name) != 0)
    return command_help(commands, topic);
  std::string text;
  for (const auto& [name, about] : std::span(topics).first(topics.size() - 1)) {
    if (topic != name && topic != "all") continue;
    text += fmt::format("{}{}:\n", text.empty() ? "" : "\n", about);
    for (const OptionReference& option : commands.front().options) {
      if (option.topic == name) text += option_lines(option);
    }
  }
  if (!text.empty()) return text;
  throw Error(ErrorCode::bad_value, fmt::format("there is no help on {}; choose {}",
                                                in_quotes(topic), list_of(help_topics())));
}

}  // namespace looplab
