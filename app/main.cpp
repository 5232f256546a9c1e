#include "app/cli/invocation.hpp"
#include "app/cli/terminal.hpp"
#include "app/platform/window_system.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"
#include "engine/os/machine.hpp"

namespace {

using namespace looplab;

constexpr int failed_while_running = 1;
constexpr int bad_usage = 2;
constexpr int under_baseline = 3;

/// `was_awaited` if someone is watching for a window that will not come.
int report(const std::exception& problem, int status, bool was_awaited = false) {
  print_problem(problem.what());
  if (was_awaited || os::standard_error_goes_nowhere())
    show_failure("Looplab cannot go on:\n\n" + printable(problem.what()) + '.');
  return status;
}

}  // namespace

int main(int count, char** arguments) {
  bool for_a_person = false;  // and not for a script, which could not close a message box
  try {
    os::prepare_standard_streams();
    os::prepare_process();
    const Invocation invocation = parse_command_line(count, arguments);
    const auto* window = std::get_if<WindowCommand>(&invocation.command);
    for_a_person = window != nullptr && !window->run.limits.any();
    // Checking and collecting leave nothing to finish, so Ctrl-C may end them at once.
    if (!std::holds_alternative<CheckCommand>(invocation.command) &&
        !std::holds_alternative<CollectCommand>(invocation.command))
      os::catch_interrupts();
    if (!std::holds_alternative<PrintCommand>(invocation.command)) {
      start_logging(invocation.log_level, default_log_file());
    }
    std::visit([](const auto& command) { execute(command); }, invocation.command);
    return 0;
  } catch (const Error& problem) {
    const ErrorCode code = problem.code();
    if (code == ErrorCode::too_slow) return report(problem, under_baseline);
    const bool users_input =
        code == ErrorCode::bad_value || code == ErrorCode::bad_file || code == ErrorCode::bad_path;
    return report(problem, users_input ? bad_usage : failed_while_running,
                  for_a_person && code == ErrorCode::no_window);
  } catch (const std::exception& problem) {
    return report(problem, failed_while_running);
  }
}
