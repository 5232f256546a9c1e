#include "engine/os/isolation.hpp"

namespace looplab::os {

std::u32string run_isolated(const std::function<std::u32string()>& work, std::size_t longest,
                            std::chrono::seconds /*limit*/) {
  return work().substr(0, longest);
}

const unsigned char* fenced_copy(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

}  // namespace looplab::os
