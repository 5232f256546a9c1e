#include "engine/os/terminal.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace looplab::os {
namespace {

std::atomic<bool> signalled = false;  // a signal handler can reach nothing but a global

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int) { signalled = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool interrupted() { return signalled; }

void prepare_standard_streams() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

std::error_code write_standard_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
    return {};
  return {errno, std::generic_category()};
}

void write_standard_error(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

// A desktop that starts a program keeps its messages in a log.
bool standard_error_goes_nowhere() { return false; }

bool standard_error_is_terminal() { return ::isatty(STDERR_FILENO) != 0; }

bool terminal_has_colours() {
  const char* kind = std::getenv("TERM");
  return standard_error_is_terminal() && kind != nullptr && kind != std::string_view("dumb");
}

int terminal_width() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

std::filesystem::path overwritten_by_standard_output() {
  return (::fcntl(STDOUT_FILENO, F_GETFL) & O_APPEND) == 0 ? "/dev/stdout" : "";
}

void discarding_standard_output(const std::function<void()>& noisy) {
  ::flockfile(stdout);
  std::fflush(stdout);
  const int kept = ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
  ::dup2(nowhere, STDOUT_FILENO);
  noisy();
  std::fflush(stdout);
  ::dup2(kept, STDOUT_FILENO);
  ::close(nowhere);
  ::close(kept);
  ::funlockfile(stdout);
}

}  // namespace looplab::os
