#include "app/cli/terminal.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "app/cli/invocation.hpp"
#include "engine/core/error.hpp"

namespace looplab {
namespace {

std::atomic<bool> signalled = false;  // a signal handler can reach nothing but a global

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error(ErrorCode::write_failed,
                std::string("cannot write to standard output: ") + std::strerror(errno));
  }
}

void catch_signals() {
  struct sigaction action{};
  action.sa_handler = [](int) { signalled = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

void ignore_write_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() { return signalled; }

void execute(const PrintCommand& command) { print(command.text); }

}  // namespace looplab
