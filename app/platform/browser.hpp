// What a browser does for the window, where a desktop has a file system and a command line. There,
// the program's files lie in one folder in memory, which the user never sees. Main thread only.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace looplab {

/// One `name=value` of the page's address.
struct LinkPart {
  std::string name;
  std::string value;
  /// For a scene or a lesson that is not built in: the text of the file that `value` names.
  std::string text;

  friend bool operator==(const LinkPart&, const LinkPart&) = default;
};

/// A window whose frames the browser asks for. It shows a frame only once the call has returned.
class Animation {
 public:
  virtual ~Animation() = default;

  /// False once it has ended.
  virtual bool frame() = 0;
  virtual void finish() = 0;
  /// How many frames a second it would draw, if the display were no limit.
  virtual double frame_rate() = 0;
  /// Called again and again while the tab is hidden. The next frame ends the pause.
  virtual void pause() = 0;
};

class Browser {
 public:
  virtual ~Browser() = default;

  /// Returns at once. The frames begin when `main` has returned.
  virtual void run(std::unique_ptr<Animation> animation) = 0;

  /// Opens the browser's own dialog. The chosen files arrive as if they had been dropped.
  virtual void choose_files(std::span<const std::string_view> endings) = 0;
  virtual void download(const std::filesystem::path& file) = 0;
  /// The scenes and experiments that earlier visits downloaded last, the newest first.
  virtual std::vector<std::filesystem::path> saved_documents() = 0;
  /// Whether to ask before the page is closed or loaded again.
  virtual void guard_leaving(bool on) = 0;
  virtual void open_manual() = 0;
  /// The large fonts are fetched only when they are needed. After a failure there is no such file.
  virtual void fetch_font(const std::filesystem::path& file) = 0;

  // These throw `bad_value` or `bad_file`.
  /// The link that opened the page. A file that it holds has been unpacked, and a part names it.
  virtual std::vector<LinkPart> link() = 0;
  /// Brings a file from beside the site, unless the link held it, and returns its name here.
  virtual std::string fetch(const std::string& relative_path) = 0;
  /// Empty if it holds no text. The browser may ask the user first, and may refuse.
  virtual std::string clipboard_text() = 0;
  /// Puts that link on the clipboard. False if that was refused, and the page shows it instead.
  virtual bool copy_link(std::span<const LinkPart> parts) = 0;
};

/// Null on a desktop.
Browser* browser();

}  // namespace looplab
