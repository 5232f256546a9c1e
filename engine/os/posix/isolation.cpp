#include "engine/os/isolation.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace looplab::os {
namespace {

[[noreturn]] void be_the_child(const std::function<std::u32string()>& work, char32_t* answer,
                               std::size_t longest, std::chrono::seconds limit) noexcept {
  ::prctl(PR_SET_DUMPABLE, 0);  // a crash is an answer, and needs no core file or message
  ::close(STDERR_FILENO);
  ::alarm(static_cast<unsigned>(limit.count()));
  work().copy(answer, longest);
  ::_exit(0);
}

}  // namespace

std::u32string run_isolated(const std::function<std::u32string()>& work, std::size_t longest,
                            std::chrono::seconds limit) {
  // The mapping starts as zeros, so the answer ends with one however long it is.
  const std::size_t size = (longest + 1) * sizeof(char32_t);
  void* shared = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return {};

  const pid_t child = ::fork();
  if (child == 0) be_the_child(work, static_cast<char32_t*>(shared), longest, limit);
  while (child > 0 && ::waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  std::u32string answer(static_cast<char32_t*>(shared));
  ::munmap(shared, size);
  return answer;
}

const unsigned char* fenced_copy(std::string_view bytes) {
  constexpr std::size_t reach = std::size_t{1} << 32;
  const std::size_t page = ::sysconf(_SC_PAGESIZE);
  const std::size_t room = (bytes.size() / page + 1) * page;
  void* all = ::mmap(nullptr, room + 2 * reach, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (all == MAP_FAILED) return reinterpret_cast<const unsigned char*>(bytes.data());
  unsigned char* inside = static_cast<unsigned char*>(all) + reach;
  ::mprotect(inside, room, PROT_READ | PROT_WRITE);
  return static_cast<unsigned char*>(
      std::memcpy(inside + room - bytes.size(), bytes.data(), bytes.size()));
}

}  // namespace looplab::os
