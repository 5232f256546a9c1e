#include "app/ui/captures/open_captures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/capture/analysis.hpp"
#include "engine/core/error.hpp"
#include "engine/os/path.hpp"

namespace looplab {

void OpenCaptures::open(const std::filesystem::path& path, FrameChoice frames) {
  waiting_.push_back({os::full_path(path), std::move(frames)});
}

void OpenCaptures::close(std::size_t index) {
  captures_.erase(captures_.begin() + static_cast<std::ptrdiff_t>(index));
  note_change();
}

void OpenCaptures::cancel() {
  reading_ = {};
  waiting_.clear();
}

void OpenCaptures::start(const Request& request) {
  share_read_ = std::make_shared<std::atomic<double>>(0);
  reading_ = background_.start(Background::Start::now,
                               [read = share_read_, request](const std::stop_token& stop) {
                                 const auto go_on = [&](double share) {
                                   *read = share;
                                   return !stop.stop_requested();
                                 };
                                 return read_capture(request.path, {request.frames, go_on});
                               });
}

std::size_t OpenCaptures::index_of(const std::filesystem::path& path) const {
  return static_cast<std::size_t>(std::ranges::find(captures_, path, &Capture::path) -
                                  captures_.begin());
}

std::optional<std::size_t> OpenCaptures::take_finished() {
  if (waiting_.empty()) return std::nullopt;
  const Request request = waiting_.front();
  const std::size_t index = index_of(request.path);
  if (index == most) {
    cancel();
    throw Error(ErrorCode::bad_value,
                fmt::format("{}: the window shows at most {} captures; close one first",
                            request.path.filename().string(), most));
  }
  if (!reading_.running()) start(request);
  if (!reading_.ready()) return std::nullopt;

  waiting_.pop_front();
  Capture capture = reading_.take();
  captures_.resize(std::max(captures_.size(), index + 1));
  captures_[index] = std::move(capture);
  note_change();
  return index;
}

void OpenCaptures::note_change() {
  names_ = names_of(captures_);
  ++version_;
}

}  // namespace looplab
