// For a suite of tests that every physics engine must pass.
#pragma once

#include <gtest/gtest.h>

#include "engine/physics/engines.hpp"

namespace looplab::test {

using EngineTest = testing::TestWithParam<EngineKind>;

inline std::string engine_name(const testing::TestParamInfo<EngineKind>& info) {
  return std::string(about(info.param).name);
}

/// Only 2.4 is packaged, so a test of what is particular to it is skipped in a build with 3.
inline bool has_box2d_2() { return about(EngineKind::box2d).version.starts_with("2."); }

}  // namespace looplab::test
