#include "app/cli/signal_deadline.hpp"

#include <condition_variable>
#include <cstdlib>
#include <mutex>

#include "app/cli/terminal.hpp"

namespace looplab {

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
