#include "app/tools/draft_writer.hpp"

#include <utility>

#include "engine/core/error.hpp"
#include "engine/core/user_files.hpp"

namespace looplab {

DraftWriter::DraftWriter(std::filesystem::path path)
    : path_(std::move(path)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void DraftWriter::write(std::string text) {
  const std::scoped_lock lock(mutex_);
  waiting_ = std::move(text);
  wake_.notify_one();
}

std::optional<std::string> DraftWriter::take_failure() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(failure_, {});
}

void DraftWriter::run(const std::stop_token& stop) {
  bool failing = false;
  std::unique_lock lock(mutex_);
  // After a request to stop, this still returns true while a text is waiting.
  while (wake_.wait(lock, stop, [this] { return waiting_.has_value(); })) {
    const std::string text = *std::exchange(waiting_, {});
    lock.unlock();
    std::optional<std::string> failure;
    try {
      replace_file(text);
    } catch (const std::exception& problem) {
      failure = problem.what();
    }
    lock.lock();
    if (failure && !failing) failure_ = failure;
    failing = failure.has_value();
  }
}

void DraftWriter::replace_file(const std::string& text) {
  std::error_code reported_below;
  std::filesystem::create_directories(path_.parent_path(), reported_below);
  if (!claim_) {
    OutputFile claim = OutputFile::extend(std::filesystem::path(path_).replace_extension(".lock"));
    if (!claim.try_lock())
      throw Error(ErrorCode::bad_path, "another window is using " + path_.string());
    claim_.emplace(std::move(claim));
  }
  write_atomically(path_, text);
}

}  // namespace looplab
