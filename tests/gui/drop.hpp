// Drops a file on a window, as a file manager does: by the XDND protocol.
#pragma once

#include <string>

namespace looplab::test {

/// `display` is like ":1", and `window` is an X window's id. Throws if the window does not take it.
void drop_file(const std::string& display, unsigned long window, const std::string& path);

}  // namespace looplab::test
