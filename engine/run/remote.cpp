#include "engine/run/remote.hpp"

#include <numbers>
#include <utility>

#include "engine/core/error.hpp"
#include "engine/scene/bindings.hpp"
#include "engine/settings/setting.hpp"

namespace looplab::detail {
namespace {

/// The first of a jump or a kick, or else the first of all.
std::optional<Input> input_to_tap(const Scene& scene) {
  const BoundInputs bound = bound_inputs(scene);
  std::optional<Input> first;
  each_input(bound.triggers.any() ? bound.triggers : bound.all,
             [&](Input input) { first = first.value_or(input); });
  return first;
}

bool has_less_load(const Settings& now, const Settings& before) {
  return std::ranges::any_of(all_settings(), [&](const Setting& setting) {
    return setting.is_load && setting.affects != Affects::frames &&
           setting.get(now) < setting.get(before);
  });
}

}  // namespace

void InputFeed::add(InputChange change) {
  // If the world takes nothing for long, only where this input ends up still matters.
  if (pending_.changes.size() + input_names.size() >= ReadInput::most_changes)
    std::erase_if(pending_.changes, [&](InputChange old) { return old.input == change.input; });
  pending_.changes.push_back(change);
}

void InputFeed::add_taps(const Scene& scene, double per_second, Time now) {
  // From half of the mean gap to one and a half, so that the taps never keep time with the frames.
  const auto gap = [&] {
    return from_seconds((0.5 + std::fmod(++taps_ * std::numbers::phi, 1.0)) / per_second);
  };
  if (per_second == 0) next_tap_.reset();
  if (per_second > 0 && !next_tap_) next_tap_ = now + gap();
  for (;;) {
    if (tapped_ && release_at_ <= now) add({*std::exchange(tapped_, {}), 0});
    if (tapped_ || !next_tap_ || *next_tap_ > now) return;
    tapped_ = input_to_tap(scene);
    if (tapped_) add({*tapped_, 100});
    release_at_ = *next_tap_ + tap_length;
    *next_tap_ += gap();
  }
}

Settings Remote::allowed(Settings wanted) const {
  wanted.clock = settings_.clock;
  wanted.mode = fixed_mode_.value_or(wanted.mode);
  return wanted;
}

void Remote::fix_mode(Mode mode) {
  fixed_mode_ = mode;
  configure(settings_);
}

void Remote::configure(const Settings& settings) {
  settings_ = allowed(settings);
  send_changes();
}

void Remote::set_paused(bool paused) {
  paused_ = paused;
  send_changes();
}

bool Remote::post(const Command& command) {
  if (const auto* change = std::get_if<Configure>(&command)) {
    configure(change->settings);
    return true;
  }
  if (const auto* load = std::get_if<LoadScene>(&command)) {
    LoadScene sent = *load;
    sent.settings = allowed(sent.settings);
    if (!channels_.messages.post(Command(sent))) return false;
    scene_ = sent.scene;
    settings_ = settings_sent_ = sent.settings;
    return true;
  }
  if (!channels_.messages.post(command)) return false;
  if (const auto* edit = std::get_if<EditScene>(&command)) scene_ = edit->scene;
  return true;
}

void Remote::press(InputChange change) {
  if (change.input >= input_names.size() || change.percent > 100)
    throw Error(ErrorCode::bad_value,
                "Runner::press needs one of input_names, and 0 to 100 percent");
  input_.add(change);
}

std::uint32_t Remote::watch(std::vector<Quantity> quantities) {
  channels_.watches.push({++watch_requests_, std::move(quantities)});
  return watch_requests_;
}

bool Remote::step_once() {
  set_paused(true);
  return paused_sent_ == true && channels_.messages.post(StepOnce{});
}

void Remote::send_changes() {
  if (settings_ != settings_sent_ && channels_.messages.post(Configure{settings_})) {
    if (has_less_load(settings_, settings_sent_)) ++channels_.load_cuts;
    settings_sent_ = settings_;
  }
  const bool stands_still = paused_ || is_held_();
  if (stands_still != paused_sent_ && channels_.messages.post(SetPaused{stands_still})) {
    paused_sent_ = stands_still;
  }
}

void Remote::send_input(Time now, Time read_at) {
  send_changes();
  input_.add_taps(*scene_, paused_ ? 0 : settings_.taps, now);
  if (const ReadInput* reading = input_.unsent(); reading != nullptr && post(*reading))
    input_.sent();
  channels_.input_read.store(read_at, std::memory_order_release);  // after its messages
}

void Remote::collect_failures() {
  channels_.breakdowns.drain([this](std::string& why) {
    breakdown_ = std::move(why);
    // It is sent back like any pause, in case a resume is already on its way.
    paused_ = true;
    paused_sent_.reset();
    send_changes();
  });
  channels_.failures.drain([](const std::exception_ptr& e) { std::rethrow_exception(e); });
}

}  // namespace looplab::detail
