#include "app/cli/terminal.hpp"

#include "app/cli/invocation.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"

namespace looplab {

void print(std::string_view text) {
  if (const std::error_code problem = os::write_standard_output(text))
    throw Error(ErrorCode::write_failed, "cannot write to standard output: " + problem.message());
}

void print_problem(std::string_view message) {
  const std::string line = printable(message);
  log_to_file(LogLevel::error, line);
  os::write_standard_error("looplab: " + line + '\n');
}

void execute(const PrintCommand& command) { print(command.text); }

}  // namespace looplab
