// The other end of these requests is in files.js.
#include "engine/os/file.hpp"

#include "engine/os/web/page.hpp"

namespace looplab::os {
namespace {

web::Answer ask_file(const char* what, std::intptr_t handle, std::int64_t number = 0,
                     std::string_view bytes = {}) {
  return web::ask({what, {}, static_cast<double>(handle), static_cast<double>(number), bytes});
}

}  // namespace

File::File(const std::filesystem::path& path, Mode mode, std::error_code& problem) {
  const web::Answer opened = web::ask({"open", path.native(), static_cast<double>(mode)});
  problem = opened.problem;
  handle_ = problem ? closed : static_cast<std::intptr_t>(opened.number);
}

File File::temporary(const std::filesystem::path& /*folder*/, std::error_code& problem) {
  problem.clear();
  return File(static_cast<std::intptr_t>(web::ask({"openTemporary"}).number));
}

File::~File() {
  if (handle_ != closed) ask_file("close", handle_);
}

std::error_code File::write(std::string_view bytes) const {
  return ask_file("write", handle_, 0, bytes).problem;
}

// A file reaches the browser's storage when it is moved into place.
std::error_code File::sync() const { return {}; }

std::error_code File::read_at(std::int64_t offset, std::span<char> block) const {
  const web::Answer read = web::ask({"read", std::to_string(block.size()),
                                     static_cast<double>(handle_), static_cast<double>(offset)});
  if (!read.problem) read.text.copy(block.data(), block.size());
  return read.problem;
}

std::error_code File::truncate(std::int64_t size) const {
  return ask_file("truncate", handle_, size).problem;
}

std::int64_t File::size() const {
  return static_cast<std::int64_t>(ask_file("size", handle_).number);
}

bool File::try_lock() const { return ask_file("lock", handle_).number != 0; }

bool is_locked(const std::filesystem::path& path) {
  return web::ask({"isLocked", path.native()}).number != 0;
}

std::error_code check_writable(const std::filesystem::path& /*path*/) { return {}; }

std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  return web::ask({.what = "move", .text = from.native(), .bytes = to.native()}).problem;
}

std::error_code remove_file(const std::filesystem::path& path) {
  return web::ask({"remove", path.native()}).problem;
}

}  // namespace looplab::os
