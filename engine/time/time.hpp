// Time is integer nanoseconds, so sums are exact and runs on the virtual clock repeat.
#pragma once

#include <chrono>

namespace looplab {

using Duration = std::chrono::nanoseconds;

/// A moment, as the time since its clock's zero.
using Time = Duration;
inline constexpr Time never = Time::max();

/// The length of a physics step. 1/60 s is no whole number of nanoseconds.
using Seconds = std::chrono::duration<double>;

constexpr double to_seconds(Seconds time) { return time.count(); }
constexpr double to_ms(std::chrono::duration<double, std::milli> time) { return time.count(); }
constexpr Duration to_duration(Seconds time) { return std::chrono::round<Duration>(time); }
constexpr Duration from_seconds(double seconds) { return to_duration(Seconds(seconds)); }
constexpr Duration from_ms(double ms) { return from_seconds(ms / 1000); }

}  // namespace looplab
