// Makes a spread of runs on the virtual clock, and writes all the output of each into a file.
// Every other run is disturbed as a user would: settings change, and it is paused, stepped, held
// and reset. It must build against both of the commits that are compared.
//
// Usage: seeded_runs FOLDER COUNT
#include <fmt/core.h>

#include <fstream>

#include "engine/core/random.hpp"
#include "engine/metrics/file_format.hpp"
#include "engine/recording/recording.hpp"
#include "engine/run/runner.hpp"
#include "engine/scene/scene_file.hpp"
#include "engine/settings/setting.hpp"

namespace {

using namespace looplab;

struct Variable {
  std::string_view setting;
  std::vector<std::string_view> values;
};

const std::vector<Variable> variables{
    {"mode", {"multi", "multi", "single", "single", "pipelined", "jobs"}},
    {"step", {"auto", "delta", "fixed", "accumulator", "accumulator"}},
    {"handoff", {"latest", "latest", "queue", "swap", "wait", "try-lock", "lock"}},
    {"smoothing", {"none", "interpolate", "extrapolate"}},
    {"hz", {"60", "60", "10", "50", "144", "500"}},
    {"fps", {"60", "auto", "5", "30", "144"}},
    {"display", {"0", "0", "0", "59.94", "144"}},
    {"frame-cost", {"0", "0", "5", "17", "40", "300"}},
    {"step-cost", {"0", "0", "3", "20", "150"}},
    {"overload", {"0", "0", "900000"}},
    {"frame-spike", {"0", "0", "120"}},
    {"step-spike", {"0", "0", "80"}},
    {"spikes", {"periodic", "random"}},
    {"spike-every", {"0.3", "1"}},
    {"max-steps", {"8", "2", "64"}},
    {"clamp", {"0", "0", "10", "100"}},
    {"max-delta", {"250", "20"}},
    {"device", {"host", "host", "phone"}},
    {"objects", {"20", "60"}},
    {"ticks", {"0", "0", "2000"}},
    {"render-cost", {"1", "4"}},
    {"gpu-cost", {"0", "0", "0", "9"}},
    {"swapchain", {"fifo", "fifo", "mailbox", "immediate", "vrr"}},
    {"frames-in-flight", {"0", "0", "2", "3"}},
    {"pacing", {"asap", "asap", "late"}},
    {"delta-filter", {"none", "none", "snap", "godot", "display"}},
    {"timer-noise", {"0", "0", "1"}},
    {"cost-spread", {"0", "0", "0.3"}},
    {"casters", {"0", "2"}},
    {"terrain", {"parallel", "async", "inline"}}};

void vary(const Variable& variable, Settings& settings, Random& random) {
  const Setting& setting = setting_named(variable.setting);
  setting.set(settings, setting.parse(variable.values[random.below(variable.values.size())]));
}

class User final : public Display {
 public:
  User(Runner& runner, Random& random, bool active)
      : runner_(runner), random_(random), active_(active) {}

  void read_input() override { act(); }
  void draw(const Picture& picture) override {
    seen += fmt::format("{} {}\n", picture.snapshot->step, picture.blend);
  }

  void act() {
    if (!active_) return;
    Settings settings = runner_.settings();
    const std::size_t choice = random_.below(80);
    if (choice == 0) vary(variables.front(), settings, random_);
    if (choice == 1 || choice == 2)
      vary(variables[random_.below(variables.size())], settings, random_);
    runner_.configure(settings);
    if (choice == 3 || (runner_.paused() && choice < 20)) runner_.set_paused(!runner_.paused());
    if (choice == 20 && !runner_.step_once()) seen += "refused\n";
    if (choice == 22 && !runner_.suspended()) runner_.hold();
    if (choice == 21 && !runner_.post(Reset{})) seen += "refused\n";
  }

  std::string seen;

 private:
  Runner& runner_;
  Random& random_;
  bool active_;
};

std::string output_of_run(int seed) {
  Random random(seed);
  const auto scene = load_scene(seed % 20 < 2 ? "foam" : seed % 20 < 6 ? "ticks" : "contact");
  Settings settings = scene->settings;
  settings.clock = ClockKind::modelled;
  for (const Variable& variable : variables) vary(variable, settings, random);
  RunLimits limits{.duration = std::chrono::seconds(3)};
  if (random.below(5) == 0) limits.steps = random.below(100);
  if (random.below(5) == 0) limits.warmup = std::chrono::milliseconds(700);

  Runner runner(scene, settings, limits);
  std::vector<std::unique_ptr<FileFormat>> files;
  for (const FileKind& kind : file_kinds())
    runner.meter().add_observer(*files.emplace_back(kind.make()));
  std::string recording;
  RecordingEncoder encoder(*scene, settings, recording);
  runner.record([&](const Recorded& event) { encoder.add(event, recording); });

  const bool disturbed = seed % 2 == 1;
  User user(runner, random, disturbed);
  while (!runner.done()) {
    runner.frame(user);
    user.act();
    if (disturbed && random.below(200) == 0) runner.suspend();
  }
  const Summary summary = runner.finish();
  std::string text = summary_json(summary) + '\n' + summary_text(summary) + user.seen + recording;
  for (const auto& file : files) text += file->text + file->tail();
  return text;
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) return 2;
  for (int seed = 0; seed < std::stoi(arguments[2]); ++seed)
    std::ofstream(fmt::format("{}/{}.txt", arguments[1], seed)) << output_of_run(seed);
}
