#include "engine/core/log.hpp"

#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "engine/core/user_files.hpp"

namespace looplab {
namespace {

constexpr std::size_t file_bytes = 1 << 20;
constexpr std::size_t older_files = 3;

spdlog::level::level_enum to_spdlog(LogLevel level) {
  return level == LogLevel::off ? spdlog::level::off
                                : static_cast<spdlog::level::level_enum>(level);
}

void send(const char* logger_name, LogLevel level, std::string_view message) {
  if (const auto logger = spdlog::get(logger_name)) logger->log(to_spdlog(level), "{}", message);
}

}  // namespace

void start_logging(LogLevel level, const std::filesystem::path& file) {
  spdlog::drop_all();
  if (level == LogLevel::off) return;

  const auto console = spdlog::stderr_color_mt("console");
  console->set_pattern("looplab: %^%l%$: %v");
  console->set_level(to_spdlog(level));
  if (file.empty()) return;

  try {
    const auto rotating = spdlog::rotating_logger_mt("file", file, file_bytes, older_files);
    rotating->set_pattern("%Y-%m-%d %T.%e [%P] %l: %v");
    rotating->set_level(to_spdlog(std::min(level, LogLevel::info)));
    rotating->flush_on(spdlog::level::trace);
    // On a full disk the user needs to hear about their data, not about the log.
    rotating->set_error_handler([](const std::string&) {});
  } catch (const spdlog::spdlog_ex& problem) {
    console->info("no log file: {}", problem.what());
  }
}

std::filesystem::path default_log_file() {
  return state_folder().empty() ? std::filesystem::path() : state_folder() / "looplab.log";
}

void log(LogLevel level, std::string_view message) {
  send("console", level, message);
  send("file", level, message);
}

void log_to_file(LogLevel level, std::string_view message) { send("file", level, message); }

}  // namespace looplab
