#include "app/ui/code/running_code.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "engine/settings/setting.hpp"

namespace looplab {
namespace {

Listing listing_of(const std::string& file) {
  const std::span<const Asset> sources = loop_sources();
  const auto found = std::ranges::find(sources, file, &Asset::path);
  if (found == sources.end()) throw std::logic_error("engine/loop/" + file + " is not built in");
  return make_listing(found->path, found->text);
}

/// A policy's or a hand-off's file is named after its choice of the setting.
Listing listing_of_choice(std::string_view setting, const std::string& folder, auto choice) {
  std::string name = setting_named(setting).format(static_cast<int>(choice));
  std::ranges::replace(name, '-', '_');
  return listing_of(folder + '/' + name + ".hpp");
}

}  // namespace

RunningCode::RunningCode(const Settings& settings)
    : mode(settings.mode),
      stepping(settings.loop().stepping),
      policy(settings.policy()),
      handoff(settings.handoff),
      loop_file(listing_of(std::string(settings.loop().file))),
      policy_file(listing_of_choice("step", "policy", policy)),
      handoff_file(listing_of_choice("handoff", "handoff", handoff)),
      frame(functions_with(loop_file, {LoopCall::present})),
      simulator(settings.steps_on_own_thread() ? functions_with(loop_file, {LoopCall::step})
                                               : Listing()),
      plan(functions_with(policy_file, {LoopCall::plan})),
      handoff_writer(functions_with(
          handoff_file, {LoopCall::begin_step, LoopCall::begin_publish, LoopCall::end_publish})),
      handoff_reader(functions_with(handoff_file, {LoopCall::handoff_acquire})) {}

}  // namespace looplab
