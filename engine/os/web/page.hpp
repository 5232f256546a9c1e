// The program's threads are workers, and only the page's own thread can reach the browser's files,
// storage and screen. So the program sends it requests. Any thread but the page's.
#pragma once

#include <string>
#include <string_view>
#include <system_error>

namespace looplab::os::web {

/// `what` names a function of the page's `services`, which gets the rest.
struct Request {
  const char* what;
  std::string_view text;
  double first = 0;
  double second = 0;
  std::string_view bytes;
};

struct Answer {
  std::error_code problem;
  std::string text;  ///< or after a problem, the page's words for it
  double number = 0;
};

/// Waits for the answer. The page goes on meanwhile, even if it must wait for a disk or a network.
Answer ask(const Request& request);
/// Does not wait. Requests start in the order in which a thread sends them.
void tell(const Request& request);

}  // namespace looplab::os::web
