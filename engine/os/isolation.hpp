// Running code that may crash, where that does no harm.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

namespace looplab::os {

/// Runs `work` in a child process, and returns up to `longest` characters of its answer. Empty if
/// it crashes, or takes longer than `limit`. Windows cannot copy a process, and runs it in this
/// one, so there it must be given only data that can be trusted.
std::u32string run_isolated(const std::function<std::u32string()>& work, std::size_t longest,
                            std::chrono::seconds limit);

/// For such a child, as it is never freed: a copy with nothing readable as far as a 32-bit offset
/// reaches on either side. A wrong offset then always crashes, whatever lay beside the original.
const unsigned char* fenced_copy(std::string_view bytes);

}  // namespace looplab::os
