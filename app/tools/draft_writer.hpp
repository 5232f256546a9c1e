// Keeps one file up to date from a thread of its own, so that a slow disk never delays a frame.
// Call it from the main thread only.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "engine/core/output_file.hpp"

namespace looplab {

class DraftWriter {
 public:
  /// Nothing is created until the first write. From then on, no other DraftWriter may write `path`.
  explicit DraftWriter(std::filesystem::path path);

  /// Replaces the file atomically. A text that is still waiting is dropped for this one. The last
  /// text is written before the destructor returns.
  void write(std::string text);
  /// Why writing failed. It is reported once, until a write has succeeded again.
  std::optional<std::string> take_failure();

 private:
  void run(const std::stop_token& stop);
  void replace_file(const std::string& text);

  std::filesystem::path path_;
  std::optional<OutputFile> claim_;  ///< a locked file; the writing thread's

  std::mutex mutex_;  ///< guards `waiting_` and `failure_`
  std::condition_variable_any wake_;
  std::optional<std::string> waiting_;
  std::optional<std::string> failure_;

  std::jthread thread_;  ///< last, so that it ends before the members that it uses
};

}  // namespace looplab
