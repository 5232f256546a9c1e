#include "tests/monkey/player.hpp"

#include <fmt/core.h>

#include <csignal>
#include <utility>

#include "tests/gui/drop.hpp"

namespace looplab::test {
namespace {

/// What is before and after the first separator. With none, all is before.
std::pair<std::string, std::string> split_at(const std::string& text, std::string_view separator) {
  const std::size_t found = text.find(separator);
  if (found == std::string::npos) return {text, ""};
  return {text.substr(0, found), text.substr(found + separator.size())};
}

std::vector<std::string> window_environment() {
  const char* asan_options = std::getenv("ASAN_OPTIONS");
  return {fmt::format("LSAN_OPTIONS=suppressions={}/tests/monkey/leaks.txt", LOOPLAB_SOURCE_DIR),
          // It replaces only dlclose, so it may come before AddressSanitizer's library.
          fmt::format("LD_PRELOAD={}", LOOPLAB_KEEP_LOADED),
          fmt::format("ASAN_OPTIONS=verify_asan_link_order=0:{}",
                      asan_options != nullptr ? asan_options : ""),
          // ThreadSanitizer cannot see into Mesa, which is therefore kept to the main thread.
          "LP_NUM_THREADS=0", "MESA_SHADER_CACHE_DISABLE=true"};
}

std::string ending_of(const Outcome& outcome) {
  return fmt::format("the window ended with status {}:\n{}", outcome.status, outcome.err);
}

int frame_of(const Desktop& desktop) { return std::stoi(desktop.state("frame")); }

/// The monkey aimed at a control that it saw. In a replay, that control may come some frames later.
bool await_target(const Player& player, const std::string& step) {
  const std::string control = split_at(step, " @").second;
  if (!step.starts_with("send mousemove ") || control.empty()) return true;
  // Waiting for these would only upset the pace: bodies move, and exports are named after the time.
  if (control == "body" || control == "flying" || control == "escape" ||
      control.starts_with("file:looplab-"))
    return true;
  Vec2 aim;
  std::istringstream(split_at(step, "mousemove ").second) >> aim.x >> aim.y;
  const auto in_place = [&] {
    const std::optional<Rect> rect = player.place(control);
    // The aim was rounded to a pixel.
    return rect && aim.x >= rect->min.x - 1 && aim.x <= rect->max.x + 1 &&
           aim.y >= rect->min.y - 1 && aim.y <= rect->max.y + 1;
  };
  const Desktop& desktop = player.desktop();
  const int last_frame = frame_of(desktop) + 60;
  eventually([&] {
    return in_place() || !desktop.process().running() || frame_of(desktop) >= last_frame;
  });
  return in_place();
}

}  // namespace

void Player::play(const std::string& step) {
  log_.add(step);
  try {
    perform(step);
    notice_exit();
  } catch (const std::exception& failure) {
    std::string report = fmt::format("step {}, \"{}\": {}", log_.size(), step, failure.what());
    if (std::exchange(open_, false)) {
      Process& window = desktop().process();
      const bool ended = !window.running();
      window.signal(SIGKILL);  // a window that hangs ignores SIGTERM
      const Outcome outcome = window.wait();
      report += '\n' + (ended ? ending_of(outcome) : outcome.err);
    }
    throw std::runtime_error(report);
  }
}

std::optional<Rect> Player::place(const std::string& control) const {
  Rect rect;
  std::istringstream corners(desktop().state('@' + control));
  if (corners >> rect.min.x >> rect.min.y >> rect.max.x >> rect.max.y) return rect;
  return std::nullopt;
}

void Player::perform(const std::string& step) {
  const std::string verb = split_at(step, " ").first;
  const std::string rest = split_at(step, " ").second;
  if (verb == "start") {
    start(rest);
  } else if (!desktop_) {
    throw std::runtime_error("the first step must be `start`");
  } else if (verb == "restart") {
    await_exit();
    desktop_->start(arguments_);
    open_ = true;
  } else if (!open_) {
    throw std::runtime_error("the window has quit");
  } else if (verb == "send") {
    desktop().xdotool(split_at(rest, " @").first);
    // The frame under way, one each for a press and a release, and the one that shows the result.
    await_frames(4);
  } else if (verb == "drop") {
    drop_file(desktop().display(), std::stoul(desktop().xdotool("search --name Looplab")),
              LOOPLAB_SOURCE_DIR "/" + rest);
  } else if (verb == "await") {
    const std::string name = split_at(rest, " = ").first;
    const std::string value = split_at(rest, " = ").second;
    if (!await([&] { return desktop().state(name) == value; }))
      throw std::runtime_error(fmt::format("waited in vain; it is \"{}\"", desktop().state(name)));
  } else if (verb == "find") {
    if (!await([&] { return place(rest).has_value(); })) throw std::runtime_error("waited in vain");
  } else if (verb == "frames") {
    await_frames(std::stoi(rest));
  } else if (verb == "end") {
    desktop().process().signal(SIGTERM);
    await_exit();
  } else {
    throw std::runtime_error("there is no such step");
  }
}

void Player::start(const std::string& arguments) {
  arguments_ = arguments;
  desktop_.emplace(arguments, "1024x768", window_environment());
  open_ = true;
}

/// The window must go on drawing, unless it has quit.
void Player::await_frames(int count) const {
  const int wanted = frame_of(desktop()) + count;
  if (!await([&] { return frame_of(desktop()) >= wanted; }) && running())
    throw std::runtime_error("the window hangs");
}

void Player::await_exit() {
  if (!eventually([&] { return !running(); })) throw std::runtime_error("the window does not quit");
  notice_exit();
}

/// Throws if the window has ended badly. A leak is such an end.
void Player::notice_exit() {
  if (!open_ || running()) return;
  open_ = false;
  const Outcome outcome = desktop().process().wait();
  if (outcome.status != 0) throw std::runtime_error(ending_of(outcome));
}

/// Gives up at once if the window ends.
bool Player::await(const std::function<bool()>& happened) const {
  bool did = false;
  eventually([&] {
    did = happened();
    return did || !running();
  });
  return did;
}

int replay(const std::vector<std::string>& steps) {
  std::optional<Player> player(std::in_place);
  int differences = 0;
  const auto differs = [&](const std::string& step, std::string_view how) {
    ++differences;
    fmt::print("The replay differs at \"{}\": {}\n", step, how);
  };
  for (const std::string& step : steps) {
    if (step.starts_with("start") && player->log().size() > 0) {
      if (player->window_open()) player->play("end");
      player.emplace();
    }
    const bool quit = !player->window_open() && player->log().size() > 0;
    if (quit && (step.starts_with("send") || step.starts_with("frames"))) {
      // The recorded run may have seen it quit a step later, and then `restart` follows.
      differs(step, "the window has quit");
      continue;
    }
    if (player->window_open() && !await_target(*player, step))
      differs(step, "the control is not there");
    player->play(step);
  }
  if (player->window_open()) player->play("end");
  return differences;
}

}  // namespace looplab::test
