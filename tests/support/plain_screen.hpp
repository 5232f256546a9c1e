// When each frame of a logged run was shown, worked out by walking through the refreshes one by
// one.
#pragma once

#include "tests/support/event_log.hpp"

namespace looplab::test {

struct PlainFlight {
  Time submitted{};
  Time gpu_began{};
  Time finished{};
  std::optional<Time> shown;  ///< none if it was discarded
  Time left{};                ///< when it was shown or discarded
};

inline void show_at_refreshes(const EventLog& log, std::vector<PlainFlight>& flights) {
  const Settings& settings = log.summary.settings;
  std::size_t next = 1;
  for (int count = 1; next < flights.size(); ++count) {
    const Time refresh = from_seconds(count / settings.display_hz);
    if (flights[next].finished > refresh) continue;
    // A frame whose present waited for this refresh is on the screen before the next one starts.
    while (settings.swapchain == SwapchainKind::mailbox && next + 1 < flights.size() &&
           flights[next + 1].finished <= refresh && log.frames[next].presented < refresh) {
      flights[next].left = flights[next + 1].finished;
      ++next;
    }
    flights[next].shown = flights[next].left = refresh;
    ++next;
  }
}

/// One for each of the log's frames.
inline std::vector<PlainFlight> plain_flights(const EventLog& log) {
  const Settings& settings = log.summary.settings;
  const bool has_display = settings.display_hz > 0;
  const bool variable = has_display && settings.swapchain == SwapchainKind::vrr;
  const bool at_once = !has_display || variable || settings.swapchain == SwapchainKind::immediate;
  std::vector<PlainFlight> flights{{.shown = Time()}};
  for (std::size_t i = 1; i < log.frames.size(); ++i) {
    PlainFlight flight{.submitted = log.frames[i].drawn + from_ms(settings.render_cost_ms)};
    flight.gpu_began = std::max(flight.submitted, flights.back().finished);
    flight.left = flight.finished = flight.gpu_began + from_ms(settings.gpu_cost_ms);
    if (variable)
      flight.left =
          std::max(flight.left, flights.back().left + from_seconds(1 / settings.display_hz));
    if (at_once) flight.shown = flight.left;
    flights.push_back(flight);
  }
  if (!at_once) show_at_refreshes(log, flights);
  return flights;
}

}  // namespace looplab::test
