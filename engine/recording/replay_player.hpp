// Loads a recording and seeks in it on a background thread, so that a window never waits.
// Call it from the main thread.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "engine/recording/recording.hpp"

namespace looplab {

class ReplayPlayer {
 public:
  struct Status {
    std::shared_ptr<const Recording> recording;  ///< null until it is loaded
    std::shared_ptr<const Snapshot> snapshot;    ///< of the last step that a seek reached
    std::int64_t working_at = 0;                 ///< how far the seek under way has come
    std::optional<std::int64_t> first_difference;
    std::string failure;
  };

  /// `load` runs on the background thread, and may throw.
  explicit ReplayPlayer(std::function<Recording()> load);

  /// Replaces any seek under way. Beyond the last step, it goes to the last.
  void seek(std::int64_t step);

  Status status() const;

 private:
  void run(const Recording& recording, const std::stop_token& stop);

  mutable std::mutex mutex_;
  std::condition_variable_any sought_;
  std::int64_t target_ = 0;
  Status status_;
  std::jthread thread_;  // last, so that it stops first
};

}  // namespace looplab
