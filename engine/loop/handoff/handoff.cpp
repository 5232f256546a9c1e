// Every hand-off. The build lists this folder's headers in found.hpp, so a new one is a new file.
#include <algorithm>
#include <array>
#include <type_traits>

#include "engine/loop/handoff/found.hpp"

namespace looplab {
namespace {

template <class Kind>
std::unique_ptr<Handoff> make(const Snapshot& first, Clock& clock) {
  if constexpr (std::is_constructible_v<Kind, const Snapshot&, Clock&>) {
    return std::make_unique<Kind>(first, clock);
  } else {
    return std::make_unique<Kind>(first);
  }
}

struct HandoffEntry {
  HandoffAbout about;
  std::unique_ptr<Handoff> (*make)(const Snapshot& first, Clock& clock);
};

template <class... Kinds>
constexpr auto handoffs_in_order() {
  std::array entries{HandoffEntry{Kinds::about, make<Kinds>}...};
  std::ranges::sort(entries, {}, [](const HandoffEntry& entry) {
    constexpr auto last = static_cast<HandoffKind>(sizeof...(Kinds));
    return std::pair(entry.about.kind.value_or(last), entry.about.name);
  });
  return entries;
}

constexpr auto handoff_entries = handoffs_in_order<LOOPLAB_HANDOFFS>();

constexpr bool each_is_alone(auto about_member) {
  const auto value = [=](const HandoffEntry& entry) { return entry.about.*about_member; };
  return std::ranges::all_of(handoff_entries, [=](const HandoffEntry& entry) {
    return value(entry) == decltype(value(entry)){} ||
           std::ranges::count(handoff_entries, value(entry), value) == 1;
  });
}
static_assert(each_is_alone(&HandoffAbout::name), "two hand-offs have the same name");
static_assert(each_is_alone(&HandoffAbout::kind), "a new hand-off must leave out `.kind`");

}  // namespace

std::span<const HandoffAbout> all_handoffs() {
  static constexpr auto abouts = [] {
    std::array<HandoffAbout, handoff_entries.size()> all;
    std::ranges::transform(handoff_entries, all.begin(), &HandoffEntry::about);
    return all;
  }();
  return abouts;
}

std::unique_ptr<Handoff> make_handoff(HandoffKind kind, const Snapshot& first, Clock& clock) {
  return handoff_entries.at(static_cast<std::size_t>(kind)).make(first, clock);
}

}  // namespace looplab
