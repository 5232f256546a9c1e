#include "engine/core/log.hpp"

#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <mutex>

#include "engine/core/user_files.hpp"
#include "engine/os/terminal.hpp"

namespace looplab {
namespace {

constexpr std::size_t file_bytes = 1 << 20;
constexpr std::size_t older_files = 3;

spdlog::level::level_enum to_spdlog(LogLevel level) {
  return level == LogLevel::off ? spdlog::level::off
                                : static_cast<spdlog::level::level_enum>(level);
}

/// Standard error. spdlog's own sink for it would garble all but ASCII in a Windows console.
class TerminalSink final : public spdlog::sinks::base_sink<std::mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    std::string level = fmt::format("{}", spdlog::level::to_string_view(message.level));
    if (message.level >= spdlog::level::warn && os::terminal_has_colours())
      level =
          fmt::format("\x1b[1;{}m{}\x1b[m", message.level == spdlog::level::warn ? 33 : 31, level);
    os::write_standard_error(fmt::format("looplab: {}: {}\n", level, message.payload));
  }
  void flush_() override {}
};

void send(const char* logger_name, LogLevel level, std::string_view message) {
  if (const auto logger = spdlog::get(logger_name)) logger->log(to_spdlog(level), "{}", message);
}

}  // namespace

void start_logging(LogLevel level, const std::filesystem::path& file) {
  spdlog::drop_all();
  if (level == LogLevel::off) return;

  const auto console = spdlog::create<TerminalSink>("console");
  console->set_level(to_spdlog(level));
  if (file.empty()) return;

  try {
    const auto rotating =
        spdlog::rotating_logger_mt("file", file.string(), file_bytes, older_files);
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
