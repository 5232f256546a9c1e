#include "app/cli/terminal.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "app/cli/invocation.hpp"
#include "engine/core/error.hpp"
#include "engine/core/wording.hpp"

namespace looplab {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error(ErrorCode::write_failed,
                std::string("cannot write to standard output: ") + std::strerror(errno));
  }
}

void print_problem(std::string_view message) {
  const std::string line = printable(message);
  log_to_file(LogLevel::error, line);
  std::fprintf(stderr, "looplab: %s\n", line.c_str());
}

void execute(const PrintCommand& command) { print(command.text); }

}  // namespace looplab
