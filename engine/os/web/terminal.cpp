// A page has no terminal and no signals. Its two streams go to the browser's console.
#include "engine/os/terminal.hpp"

#include "engine/os/web/page.hpp"

namespace looplab::os {

void prepare_standard_streams() {}

std::error_code write_standard_output(std::string_view text) {
  return web::ask({"print", text}).problem;
}
void write_standard_error(std::string_view text) { web::tell({"printError", text}); }

bool standard_error_goes_nowhere() { return true; }
bool standard_error_is_terminal() { return false; }
bool terminal_has_colours() { return false; }
int terminal_width() { return 0; }

void catch_interrupts() {}
bool interrupted() { return false; }

std::filesystem::path overwritten_by_standard_output() { return {}; }

// The page drops all that is printed through the C library.
void discarding_standard_output(const std::function<void()>& noisy) { noisy(); }

}  // namespace looplab::os
