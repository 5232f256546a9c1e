#include "app/cli/invocation.hpp"
#include "app/cli/terminal.hpp"
#include "engine/core/error.hpp"

namespace {

using namespace looplab;

constexpr int failed_while_running = 1;
constexpr int bad_usage = 2;

int report(const std::exception& problem, int status) {
  print_problem(problem.what());
  return status;
}

}  // namespace

int main(int count, char** arguments) {
  try {
    os::ignore_write_signals();
    const Invocation invocation = parse_command_line(count, arguments);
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
    const bool users_input =
        code == ErrorCode::bad_value || code == ErrorCode::bad_file || code == ErrorCode::bad_path;
    return report(problem, users_input ? bad_usage : failed_while_running);
  } catch (const std::exception& problem) {
    return report(problem, failed_while_running);
  }
}
