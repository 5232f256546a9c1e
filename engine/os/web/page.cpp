#include "engine/os/web/page.hpp"

#include <emscripten/em_macros.h>

#include <future>
#include <memory>

namespace looplab::os::web {
namespace {

/// A request on its way. The page owns it until it has answered.
struct Call {
  std::string text;
  std::string bytes;
  Answer answer;
  std::promise<Answer> answered;
};

// In page_calls.js.
extern "C" void page_serve(Call* call, const char* what, const char* text, std::size_t text_size,
                           double first, double second, const char* bytes, std::size_t size);

// The page's thread calls these two.
extern "C" EMSCRIPTEN_KEEPALIVE char* page_make_room(Call* call, std::size_t size) {
  call->answer.text.resize(size);
  return call->answer.text.data();
}

extern "C" EMSCRIPTEN_KEEPALIVE void page_answer(Call* call, int error, double number) {
  const std::unique_ptr<Call> done(call);
  done->answer.problem = {error, std::generic_category()};
  done->answer.number = number;
  done->answered.set_value(std::move(done->answer));
}

std::future<Answer> send(const Request& request) {
  auto* call = new Call{std::string(request.text), std::string(request.bytes)};
  std::future<Answer> answer = call->answered.get_future();
  page_serve(call, request.what, call->text.data(), call->text.size(), request.first,
             request.second, call->bytes.data(), call->bytes.size());
  return answer;
}

}  // namespace

Answer ask(const Request& request) { return send(request).get(); }
void tell(const Request& request) { send(request); }

}  // namespace looplab::os::web
