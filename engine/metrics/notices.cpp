#include "engine/metrics/notices.hpp"

namespace looplab {
namespace {

constexpr std::string_view spin_limit_notice =
    "Box2D slowed some bodies' spin: it turns none more than a quarter turn in one step.";
constexpr std::string_view threshold_notice =
    "A bouncy body did not bounce, as its impact was slower than the restitution threshold.";
constexpr std::string_view max_delta_notice =
    "The world fell behind the clock, as steps were cut to the longest delta step (--max-delta).";
constexpr std::string_view max_steps_notice =
    "The world fell behind the clock, as the accumulator reached its cap (--max-steps).";
constexpr std::string_view clamp_notice =
    "The world fell behind the clock, as the accumulator reached its clamp or its cap (--clamp, "
    "--max-steps).";

}  // namespace

std::vector<std::string_view> notices_for(const Progress& now, const Settings& settings,
                                          const Progress& before) {
  std::vector<std::string_view> notices;
  if (now.speed_limited_steps > before.speed_limited_steps) notices.push_back(speed_limit_notice);
  if (now.spin_limited_steps > before.spin_limited_steps) notices.push_back(spin_limit_notice);
  if (now.unbounced_steps > before.unbounced_steps) notices.push_back(threshold_notice);
  if (now.capped_turns > before.capped_turns) {
    if (settings.policy() == StepPolicy::delta) notices.push_back(max_delta_notice);
    if (settings.policy() == StepPolicy::accumulator)
      notices.push_back(settings.clamp_ms > 0 ? clamp_notice : max_steps_notice);
  }
  return notices;
}

}  // namespace looplab
