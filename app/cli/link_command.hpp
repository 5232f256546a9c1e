// A link is the browser's command line: index.html#scene=pinball&mode=single.
#pragma once

#include <functional>
#include <span>

#include "app/cli/invocation.hpp"
#include "app/platform/browser.hpp"

namespace looplab {

/// `fetch` is Browser::fetch. A link comes from someone else, so it cannot name a file to write or
/// end the run, nor ask for more than the window's controls accept. Throws `bad_value` or
/// `bad_file`.
WindowCommand command_of_link(std::span<const LinkPart> parts,
                              const std::function<std::string(const std::string&)>& fetch);

}  // namespace looplab
