// The File menu, and the one menu of a presentation.
#pragma once

#include <filesystem>
#include <span>

#include "app/tools/actions.hpp"
#include "app/ui/kit/ui.hpp"

namespace looplab {

/// What was chosen from the File menu, if it was not one of the `actions`.
struct FileMenuChoice {
  std::optional<std::filesystem::path> recent;
  bool save_handout = false;
};

// Each cuts its button off the right of `toolbar`.

FileMenuChoice file_menu(Ui& ui, Rect& toolbar, std::span<const std::filesystem::path> recent,
                         std::vector<Action>& actions);

/// Stands in for the toolbar's tabs and menus. Returns the page that was chosen.
std::optional<std::size_t> presentation_menu(Ui& ui, Rect& toolbar, std::span<const TextView> pages,
                                             std::size_t page, std::vector<Action>& actions);

}  // namespace looplab
