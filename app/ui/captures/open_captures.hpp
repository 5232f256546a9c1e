// The captures that the window has open. Files are read on a thread of their own, one at a time, as
// a large one takes seconds. Main thread only.
#pragma once

#include <atomic>
#include <deque>
#include <span>

#include "app/tools/background.hpp"
#include "engine/capture/capture.hpp"

namespace looplab {

class OpenCaptures {
 public:
  /// As many as there are colours that can be told apart.
  static constexpr std::size_t most = 6;

  explicit OpenCaptures(Background& background) : background_(background) {}

  /// A file that is already open is read again, and keeps its place.
  void open(const std::filesystem::path& path, FrameChoice frames = {});
  void close(std::size_t index);
  void cancel();

  /// In every frame. Returns the index of a capture that has just been read. Throws if one could
  /// not be.
  std::optional<std::size_t> take_finished();

  std::span<const Capture> all() const { return captures_; }
  const std::vector<std::string>& names() const { return names_; }
  /// Counts the changes to `all`.
  int version() const { return version_; }

  bool is_reading() const { return !waiting_.empty(); }
  std::string name_being_read() const { return waiting_.front().path.filename().string(); }
  double share_read() const { return share_read_ ? share_read_->load() : 0; }

 private:
  struct Request {
    std::filesystem::path path;
    FrameChoice frames;
  };

  void start(const Request& request);
  std::size_t index_of(const std::filesystem::path& path) const;
  void note_change();

  Background& background_;
  std::vector<Capture> captures_;
  std::vector<std::string> names_;
  int version_ = 0;
  std::deque<Request> waiting_;  ///< the first is being read
  std::shared_ptr<std::atomic<double>> share_read_;
  Job<Capture> reading_;
};

}  // namespace looplab
