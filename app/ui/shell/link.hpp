// A link to what the window shows. cli/link_command.hpp reads one.
#pragma once

#include <vector>

#include "app/platform/browser.hpp"
#include "app/tools/editor.hpp"
#include "app/ui/lessons/lesson_list.hpp"

namespace looplab {

/// `file` is the one that the scene was read from or saved to, if any. Settings that describe this
/// computer are left out.
std::vector<LinkPart> link_to(const Editor& editor, const std::filesystem::path& file,
                              const Settings& settings);

/// The user's own lesson goes as a handout, since a link is for students.
std::vector<LinkPart> link_to(const ListedLesson& listed);

}  // namespace looplab
