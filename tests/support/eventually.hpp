// Waiting for what gives no signal.
#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace looplab::test {

/// Polls for something that another process does. False if it has not happened in a minute.
inline bool eventually(const std::function<bool()>& happened) {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!happened()) {
    if (std::chrono::steady_clock::now() > give_up) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace looplab::test
