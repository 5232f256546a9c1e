#include "app/cli/terminal.hpp"

#include <condition_variable>
#include <cstdlib>
#include <mutex>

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

void end_at_once(const std::function<void()>& last_words) {
  try {
    last_words();
  } catch (const std::exception& problem) {
    print_problem(problem.what());
    std::_Exit(EXIT_FAILURE);
  }
  std::_Exit(EXIT_SUCCESS);
}

SignalDeadline::SignalDeadline(std::function<void()> last_words)
    : thread_([last_words = std::move(last_words)](const std::stop_token& stop) {
        using namespace std::chrono_literals;
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any stopped;
        const auto ends_within = [&](std::chrono::milliseconds time) {
          return stopped.wait_for(lock, stop, time, [&] { return stop.stop_requested(); });
        };
        while (!interrupted()) {
          if (ends_within(100ms)) return;
        }
        if (!ends_within(550ms)) end_at_once(last_words);
      }) {}

}  // namespace looplab
