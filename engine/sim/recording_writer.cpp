#include "engine/sim/recording_writer.hpp"

#include "engine/core/overloaded.hpp"

namespace looplab {

RecordingWriter::RecordingWriter(const Scene& scene, const Settings& settings,
                                 std::optional<OutputFile> file, bool keep_history)
    : encoder_(scene, settings, text_),
      file_(std::move(file)),
      worker_([this](std::span<const Item> items) { work(items); }) {
  text_.reserve(1 << 16);
  backlog_.reserve(text_.capacity());
  try {
    if (keep_history) history_.emplace(OutputFile::scratch());
  } catch (const Error& problem) {
    history_problem_ = problem.what();
  }
  worker_.flush();
}

void RecordingWriter::add(const Recorded& event) {
  worker_.push(event);
  if (const auto now = std::chrono::steady_clock::now();
      now - last_flush_ > std::chrono::milliseconds(250)) {
    last_flush_ = now;
    worker_.flush();
  }
}

std::future<std::string> RecordingWriter::contents() {
  const auto request = std::make_shared<std::promise<std::string>>();
  std::future<std::string> answer = request->get_future();
  worker_.push(request);
  worker_.flush();
  return answer;
}

void RecordingWriter::check() {
  failures_.drain([](const Error& failure) { throw failure; });
}

void RecordingWriter::finish() {
  worker_.push(Finish{});
  worker_.finish();
  check();
}

void RecordingWriter::work(std::span<const Item> items) {
  for (const Item& item : items) {
    std::visit(Overloaded{[&](const Recorded& event) { encoder_.add(event, text_); },
                          [&](const Request& request) { answer(*request); },
                          [&](const Finish&) { text_ += encoder_.last_line(); }},
               item);
  }
  write_out();
}

// The user's file is given up when it fails. The history waits in memory until there is room.
void RecordingWriter::write_out() {
  try {
    if (file_) file_->append(text_);
  } catch (const Error& problem) {
    file_.reset();
    failures_.push(problem);
  }
  if (history_) backlog_ += text_;
  text_.clear();
  try {
    if (history_) history_->append(backlog_);
    backlog_.clear();
  } catch (const Error& problem) {
    history_problem_ = problem.what();
  }
}

void RecordingWriter::answer(std::promise<std::string>& request) {
  write_out();
  try {
    if (!history_) throw Error(ErrorCode::write_failed, history_problem_);
    std::string all;
    history_->read_back([&](std::string_view block) { all += block; });
    request.set_value(all + backlog_ + encoder_.last_line());
  } catch (...) {
    request.set_exception(std::current_exception());
  }
}

}  // namespace looplab
