// Figures as JSON, for a run's summary and for a capture's.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/meter/distribution.hpp"

namespace looplab::detail {

using OrderedJson = nlohmann::ordered_json;

/// To six decimals; null for NaN.
inline OrderedJson json_number(double value, bool whole = false) {
  if (std::isnan(value)) return nullptr;
  return whole ? OrderedJson(std::llround(value)) : OrderedJson(std::round(value * 1e6) / 1e6);
}

inline OrderedJson spread_json(const Spread& spread) {
  OrderedJson parts{{"count", spread.count}};
  for (const SpreadPart& part : spread_parts)
    parts[std::string(part.key)] = json_number(spread.*part.ms);
  parts["total"] = json_number(spread.total_ms);
  return parts;
}

inline std::string one_line(const OrderedJson& value) {
  return value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

}  // namespace looplab::detail
