#include "engine/core/version.hpp"

namespace looplab {

std::string_view version() { return LOOPLAB_VERSION; }

std::string_view build_description() { return LOOPLAB_BUILD; }

}  // namespace looplab
