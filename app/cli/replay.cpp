// `looplab replay`
#include <fmt/core.h>

#include "app/cli/invocation.hpp"
#include "app/cli/terminal.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/machine.hpp"
#include "engine/recording/replayer.hpp"

namespace looplab {
namespace {

std::string why_it_differs(const Recording& recording) {
  if (const auto engine = engine_mismatch(recording)) {
    return fmt::format("It was made with {} and this build has {}, so it cannot replay exactly",
                       engine->recorded, engine->here);
  }
  if (is_from_another_system(recording)) {
    return fmt::format(
        "It was made on {0}, where sines and cosines are rounded differently than on {1}, so it "
        "replays exactly only on {0}",
        recording.system, os::system_name());
  }
  return "Hashes repeat only on the same build and kind of processor; it was made by " +
         recording.made_by;
}

}  // namespace

void execute(const ReplayCommand& command) {
  const Recording recording = load_recording(command.file);
  Replayer replayer(recording, interrupted);
  const SignalDeadline deadline(
      [] { throw Error(ErrorCode::interrupted, "interrupted within a step"); });
  while (!replayer.at_end()) {
    if (interrupted()) {
      throw Error(ErrorCode::interrupted,
                  fmt::format("interrupted after step {}", replayer.position()));
    }
    replayer.step();
    if (!replayer.first_difference()) continue;
    throw Error(ErrorCode::replay_differs,
                fmt::format("{}: step {} is the first that differs from the recording. {}",
                            command.file, replayer.position(), why_it_differs(recording)));
  }
  print(fmt::format("{}: {} reproduced exactly{}\n", printable(command.file),
                    count_of(replayer.position(), "step", "steps"),
                    recording.cut_off ? "; the recording is cut off after that" : ""));
}

}  // namespace looplab
