// The other end of these requests is in site/program.js.
#include "app/platform/browser.hpp"

#include <emscripten/html5.h>
#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "app/platform/web/screen.hpp"
#include "app/platform/window.hpp"
#include "app/platform/window_system.hpp"
#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/os/web/page.hpp"

namespace looplab {
namespace {

constexpr std::size_t most_items = 10'000;  // more than the longest link can hold

/// A frame that waits for the page is left out of the measurements. Throws the page's refusal.
os::web::Answer ask_page(const os::web::Request& request) {
  const auto hold = [window = screen().window] {
    if (window != nullptr && window->while_held) window->while_held();
  };
  hold();
  os::web::Answer answer = os::web::ask(request);
  hold();
  if (answer.problem) throw Error(ErrorCode::bad_file, answer.text);
  return answer;
}

class ThisBrowser final : public Browser {
 public:
  void run(std::unique_ptr<Animation> animation) override {
    animation_ = std::move(animation);
    emscripten_request_animation_frame_loop(
        [](double, void* self) { return static_cast<ThisBrowser*>(self)->on_refresh(); }, this);
    // A hidden tab gets no refreshes, but a worker's timers go on. This one also keeps the thread
    // alive.
    constexpr double hidden_check_ms = 25;
    emscripten_set_interval([](void* self) { static_cast<ThisBrowser*>(self)->pause_if_hidden(); },
                            hidden_check_ms, this);
  }

  void choose_files(std::span<const std::string_view> endings) override {
    std::string list;
    for (const std::string_view ending : endings) list.append(ending) += ',';
    os::web::tell({"chooseFiles", list});
  }

  void download(const std::filesystem::path& file) override {
    os::web::tell({"download", file.native()});
  }

  std::vector<std::filesystem::path> saved_documents() override {
    const Json names = Json::parse({"the saved documents", ask_page({"savedDocuments"}).text});
    std::vector<std::filesystem::path> files;
    for (const Json& name : names.items(0, most_items)) files.emplace_back(name.string());
    return files;
  }

  void guard_leaving(bool on) override {
    if (std::exchange(guarding_, on) != on)
      os::web::tell({.what = "guardLeaving", .first = on ? 1.0 : 0});
  }

  void open_manual() override { os::web::tell({"openManual"}); }

  void fetch_font(const std::filesystem::path& file) override {
    ask_page({"fetchFont", file.native()});
  }

  std::vector<LinkPart> link() override {
    const Json pairs = Json::parse({"the link", ask_page({"link"}).text});
    std::vector<LinkPart> parts;
    for (const Json& pair : pairs.items(0, most_items))
      parts.push_back({pair.at("name").string(), pair.at("value").string()});
    return parts;
  }

  std::string fetch(const std::string& relative_path) override {
    return ask_page({"fetch", relative_path}).text;
  }

  std::string clipboard_text() override { return ask_page({"clipboardText"}).text; }

  bool copy_link(std::span<const LinkPart> parts) override {
    std::string list;
    for (const auto& [name, value, text] : parts) {
      list += fmt::format(R"({}{{"name": {}, "value": {}, "text": {}}})", list.empty() ? "" : ", ",
                          json_string(name), json_string(value), json_string(text));
    }
    return ask_page({"copyLink", '[' + list + ']'}).number != 0;
  }

 private:
  /// False ends the calls.
  bool on_refresh() {
    if (screen().hidden) return true;
    try {
      if (emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context()))
        throw Error(ErrorCode::no_window, "the browser has taken away its WebGL context");
      follow_screen();
      if (draw_until_next_refresh()) return true;
      std::exchange(animation_, {})->finish();
    } catch (const std::exception& problem) {
      show_failure(problem.what());
    }
    return false;
  }

  /// One frame, unless vsync is off and more are wanted than the display can show. As under a
  /// desktop's compositor, the display then gets the last of them.
  bool draw_until_next_refresh() {
    using Steady = std::chrono::steady_clock;
    constexpr double tolerance = 1.05;
    const double refresh_hz = screen().refresh_hz;
    const auto next_refresh = Steady::now() + std::chrono::duration<double>(1 / refresh_hz);
    do {
      if (!animation_->frame()) return false;
      ++screen().frames;
    } while (!screen().vsync && animation_->frame_rate() > refresh_hz * tolerance &&
             Steady::now() < next_refresh);
    return true;
  }

  void pause_if_hidden() {
    if (animation_ && screen().hidden) animation_->pause();
  }

  std::unique_ptr<Animation> animation_;
  bool guarding_ = false;
};

}  // namespace

Browser* browser() {
  static ThisBrowser only;
  return &only;
}

}  // namespace looplab
