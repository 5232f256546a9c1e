// The File menu, the one menu of a presentation or a compact window, and the help.
#pragma once

#include <filesystem>
#include <span>

#include "app/tools/actions.hpp"
#include "app/ui/kit/widgets.hpp"

namespace looplab {

// Each cuts its button off the right of `toolbar`.

/// Returns the recent file that was chosen.
std::optional<std::filesystem::path> file_menu(Ui& ui, Rect& toolbar,
                                               std::span<const std::filesystem::path> recent,
                                               std::vector<Action>& actions);

/// Stands in for the toolbar's tabs and menus. Returns the page that was chosen.
std::optional<std::size_t> presentation_menu(Ui& ui, Rect& toolbar, std::span<const TextView> pages,
                                             std::size_t page, std::vector<Action>& actions);

struct MenuOffer {
  std::span<const TextView> pages;
  std::size_t page = 0;
  std::span<const MenuItem> languages;
  std::span<const std::filesystem::path> recent;
  bool presenting = false;
};

struct MenuChoice {
  std::optional<std::size_t> page;
  std::optional<std::size_t> language;
  std::optional<std::filesystem::path> recent;
};

/// The pages and the View and File menus, as buttons over `window`. A click sets `open` to false.
MenuChoice compact_menu(Ui& ui, Rect window, const MenuOffer& offer, std::vector<Action>& actions,
                        bool& open);

/// What to try, and every key and gesture, over the rest of the window.
enum class HelpTopic { general, lessons };

/// Call it in every frame. A click sets `open` to false.
void help_overlay(Ui& ui, Rect window, HelpTopic topic, bool& open);

}  // namespace looplab
