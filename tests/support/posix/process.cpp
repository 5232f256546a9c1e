#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

namespace looplab::test {

Process::Process(std::vector<std::string> command, const std::vector<std::string>& environment,
                 const std::filesystem::path& folder)
    : id_(::fork()) {
  if (id_ < 0) throw std::runtime_error("cannot fork");
  if (id_ != 0) return;

  ::prctl(PR_SET_PDEATHSIG, SIGTERM);  // never outlive a test that crashes
  ::dup2(::creat((files_ / "out").c_str(), 0600), STDOUT_FILENO);
  ::dup2(::creat((files_ / "err").c_str(), 0600), STDERR_FILENO);
  for (const std::string& entry : environment) {
    const std::size_t equals = entry.find('=');
    const std::string name = entry.substr(0, equals);
    ::unsetenv(name.c_str());
    if (equals != std::string::npos) ::setenv(name.c_str(), entry.c_str() + equals + 1, 1);
  }
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  if (::chdir(folder.c_str()) == 0) ::execvp(arguments[0], arguments.data());
  ::_exit(127);
}

Process::~Process() {
  if (id_ == 0) return;
  signal(SIGTERM);
  ::waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
  if (id_ != 0) ::kill(id_, number);
}

bool Process::running() const {
  siginfo_t ended{};
  return id_ != 0 && ::waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         ended.si_pid == 0;
}

Outcome Process::wait() {
  int status = 0;
  ::waitpid(std::exchange(id_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(),
          contents_of(files_ / "err")};
}

}  // namespace looplab::test
