// Runs a RapidCheck property as part of a test, with a fixed seed.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace looplab::test {

template <class Property>
void check_property(Property property, int cases = 100) {
  rc::detail::TestParams parameters;
  parameters.seed = 2016;
  parameters.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << report.str();
}

}  // namespace looplab::test
