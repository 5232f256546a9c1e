// What the command line asks for. Each subcommand is one `execute`, in a file of its own.
// They throw Error when they fail.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/ui/shell/window_options.hpp"
#include "engine/core/log.hpp"
#include "engine/metrics/file_format.hpp"
#include "engine/metrics/summary.hpp"
#include "engine/run/runner.hpp"
#include "engine/settings/presets.hpp"
#include "engine/settings/setting.hpp"

namespace looplab {

struct LoadFlags {
  std::filesystem::path file;
  FrameChoice frames;
};

/// Shared by the window and `run`.
struct RunOptions {
  std::string scene = "contact";
  const Preset* preset = nullptr;      ///< on top of the scene's own settings
  std::vector<SettingValue> settings;  ///< and these on top of that
  LoadFlags load;
  RunLimits limits;
  std::vector<OutputRequest> outputs;
  std::filesystem::path record;
  bool json = false;
};

struct WindowCommand {
  RunOptions run;
  WindowOptions window;
  std::filesystem::path screenshot;
  bool size_given = false;
  std::string lesson;
};

struct RunCommand {
  RunOptions run;
};

struct SweepCommand {
  struct Variation {
    std::string key;
    std::vector<std::string> values;
  };

  std::string experiment;        ///< empty for one that only the options describe
  std::filesystem::path folder;  ///< empty to only print
  const Metric* rank = nullptr;
  // These go on top of the experiment's own.
  std::vector<Variation> varied;
  std::vector<SettingValue> settings;
  LoadFlags load;
  std::optional<Duration> warmup;
  std::optional<Duration> duration;
  std::optional<int> repeats;
  std::string typed;  ///< the whole command line
};

struct ReplayCommand {
  std::string file;
};

struct CheckCommand {
  std::string file;
};

struct CollectCommand {
  std::vector<std::string> files;  ///< answer sheets, and folders of them
  std::string lesson;
  std::filesystem::path csv;  ///< empty for standard output
};

struct AnalyzeCommand {
  std::vector<std::string> files;
  FrameChoice frames;
  std::string baseline;
  std::optional<double> tolerance;  ///< as a share
  std::filesystem::path folder;     ///< empty for no report
  bool json = false;
};

struct ListCommand {};

/// `--help` and `--version`.
struct PrintCommand {
  std::string text;
};

struct Invocation {
  std::variant<PrintCommand, WindowCommand, RunCommand, SweepCommand, ReplayCommand, CheckCommand,
               CollectCommand, AnalyzeCommand, ListCommand>
      command;
  LogLevel log_level = LogLevel::warn;
};

/// Throws `bad_value`.
Invocation parse_command_line(int count, const char* const* arguments);

void execute(const WindowCommand& command);
void execute(const RunCommand& command);
void execute(const SweepCommand& command);
void execute(const ReplayCommand& command);
void execute(const CheckCommand& command);
void execute(const CollectCommand& command);
void execute(const AnalyzeCommand& command);
void execute(const ListCommand& command);
void execute(const PrintCommand& command);

}  // namespace looplab
