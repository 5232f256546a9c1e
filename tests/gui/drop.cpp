#include "tests/gui/drop.hpp"

#include <X11/Xlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

#include "tests/support/process.hpp"

namespace looplab::test {

void drop_file(const std::string& display, unsigned long window, const std::string& path) {
  const std::unique_ptr<::Display, int (*)(::Display*)> connection(XOpenDisplay(display.c_str()),
                                                                   XCloseDisplay);
  ::Display* x = connection.get();
  if (x == nullptr) throw std::runtime_error("cannot open " + display);
  const auto atom = [&](const char* name) { return static_cast<long>(XInternAtom(x, name, 0)); };
  const ::Window source = XCreateSimpleWindow(x, XDefaultRootWindow(x), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(x, atom("XdndSelection"), source, CurrentTime);

  const auto send = [&](const char* message, std::array<long, 4> details) {
    XEvent event{};
    event.xclient = {.type = ClientMessage,
                     .window = window,
                     .message_type = XInternAtom(x, message, 0),
                     .format = 32};
    event.xclient.data.l[0] = static_cast<long>(source);
    std::ranges::copy(details, &event.xclient.data.l[1]);
    XSendEvent(x, window, 0, NoEventMask, &event);
  };
  constexpr long version_5 = 5L << 24;
  send("XdndEnter", {version_5, atom("text/uri-list"), 0, 0});
  send("XdndPosition", {0, 300L << 16 | 300, CurrentTime, atom("XdndActionCopy")});
  send("XdndDrop", {0, CurrentTime, 0, 0});

  XEvent event{};
  if (!eventually([&] { return XCheckTypedEvent(x, SelectionRequest, &event) != 0; }))
    throw std::runtime_error("the window did not ask for the dropped file");
  const XSelectionRequestEvent request = event.xselectionrequest;
  const std::string list = "file://" + path + "\r\n";
  XChangeProperty(x, request.requestor, request.property, request.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(list.data()),
                  static_cast<int>(list.size()));
  event.xselection = {.type = SelectionNotify,
                      .requestor = request.requestor,
                      .selection = request.selection,
                      .target = request.target,
                      .property = request.property,
                      .time = request.time};
  XSendEvent(x, request.requestor, 0, NoEventMask, &event);
  // The window answers `source`, which must still exist then.
  const auto finished = [&] {
    return XCheckTypedEvent(x, ClientMessage, &event) != 0 &&
           event.xclient.message_type == XInternAtom(x, "XdndFinished", 0);
  };
  if (!eventually(finished)) throw std::runtime_error("the window did not finish the drop");
}

}  // namespace looplab::test
