// Tells a test that drives the window where each control is and what the window shows.
// It does nothing unless LOOPLAB_LANDMARKS names a file, which is then replaced after every frame.
#pragma once

#include <filesystem>
#include <string>

#include "engine/core/rect.hpp"

namespace looplab {

class Landmarks {
 public:
  Landmarks();

  bool wanted() const { return !file_.empty(); }

  /// A line "@NAME<tab>left top right bottom", where NAME is `name` or `name`:`part`.
  void place(std::string_view name, std::string_view part, Rect rect);
  /// A line "NAME<tab>VALUE".
  void state(std::string_view name, std::string_view value);

  void end_frame();

 private:
  std::filesystem::path file_;
  std::string lines_;
};

}  // namespace looplab
