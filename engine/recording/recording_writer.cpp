#include "engine/recording/recording_writer.hpp"

#include "engine/core/overloaded.hpp"

namespace looplab {

void RecordingSoFar::copy_to(OutputFile& file) const {
  try {
    history->read_back(bytes, [&](std::string_view block) { file.append(block); });
    file.append(rest);
  } catch (const Error&) {
    file.clear();
    throw;
  }
}

std::string RecordingSoFar::text() const {
  std::string all;
  all.reserve(static_cast<std::size_t>(bytes) + rest.size());
  history->read_back(bytes, [&](std::string_view block) { all += block; });
  all += rest;
  return all;
}

RecordingWriter::RecordingWriter(const Scene& scene, const Settings& settings,
                                 std::optional<OutputFile> file, bool keep_history)
    : encoder_(scene, settings, text_),
      file_(std::move(file)),
      worker_([this](std::span<const Item> items) { work(items); }) {
  text_.reserve(1 << 16);
  backlog_.reserve(text_.capacity());
  try {
    if (keep_history) history_ = std::make_shared<OutputFile>(OutputFile::scratch());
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

template <class Answer>
std::future<Answer> RecordingWriter::ask(std::function<Answer()> answer) {
  const auto task = std::make_shared<std::packaged_task<Answer()>>(std::move(answer));
  std::future<Answer> result = task->get_future();
  worker_.push(Request([task] { (*task)(); }));
  worker_.flush();
  return result;
}

std::future<RecordingSoFar> RecordingWriter::so_far() {
  return ask<RecordingSoFar>([this] { return current(); });
}

std::future<std::string> RecordingWriter::contents() {
  return ask<std::string>([this] { return current().text(); });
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
                          [&](const Request& request) { request(); },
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

RecordingSoFar RecordingWriter::current() {
  write_out();
  if (!history_) throw Error(ErrorCode::write_failed, history_problem_);
  return {history_, history_->size(), backlog_ + encoder_.last_line()};
}

}  // namespace looplab
