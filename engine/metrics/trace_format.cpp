// make_trace: Chrome's trace JSON, which Perfetto opens and Tracy imports.
#include <fmt/core.h>

#include <iterator>
#include <set>
#include <utility>

#include "engine/metrics/formats.hpp"

namespace looplab {
namespace {

double microseconds(Duration time) { return to_ms(time) * 1000; }

struct TraceThread {
  int id;
  std::string_view name;
  int number = 0;  ///< follows the name, unless it is 0
};

TraceThread thread_of(const Span& span, Stepping stepping) {
  switch (span.lane) {
    case Lane::main:
      break;
    case Lane::simulator:
      return stepping == Stepping::game_thread ? TraceThread{20, "game"}
                                               : TraceThread{2, "simulator"};
    case Lane::worker:
      return {3 + span.worker, span.worker == 0 ? "worker" : "foam worker", span.worker};
    case Lane::job:
      return {20 + span.worker, "job worker", span.worker};
    case Lane::gpu:
      return {100, "GPU (emulated)"};
    case Lane::display:
      return {101, "display (emulated)"};
  }
  return {1, "main"};
}

/// Tracy's importer sorts beginnings and ends by time, and mispairs any that coincide. So each span
/// is drawn in at both ends, and further than any that can hold it, which leaves 2 ns between them.
Duration inset_of(Stage stage) {
  switch (stage) {
    case Stage::publish:
    case Stage::spike:
    case Stage::submit:
    case Stage::ticks:
    case Stage::terrain:
      return Duration(3);
    case Stage::physics:
    case Stage::foam:
    case Stage::wait:
      return Duration(5);
    default:
      return Duration(1);
  }
}

class Trace final : public FileFormat {
 public:
  Trace() {
    text = R"({"displayTimeUnit":"ms","traceEvents":[)"
           "\n"
           R"({"ph":"M","name":"thread_name","pid":1,"tid":1,"args":{"name":"main"}},)"
           "\n"
           R"({"ph":"M","name":"thread_name","pid":1,"tid":2,"args":{"name":"simulator"}},)"
           "\n"
           R"({"ph":"M","name":"thread_name","pid":1,"tid":3,"args":{"name":"worker"}})";
  }

  void on_span(const Span& span) override {
    const Time begin = span.begin + inset_of(span.stage);
    const Time end = span.end - inset_of(span.stage);
    if (end - begin < Duration(2)) return;  // most of a modelled run's take no time
    const auto [thread, name, number] = thread_of(span, stepping_);
    if (named_.insert(thread).second) {
      event(R"("ph":"M","name":"thread_name","tid":{},"args":{{"name":"{}{}"}})", thread, name,
            number > 0 ? fmt::format(" {}", number) : "");
    }
    event(R"("ph":"X","name":"{}","tid":{},"ts":{:.3f},"dur":{:.3f})", name_of(span), thread,
          microseconds(begin), microseconds(end - begin));
  }

  void on_frame(const FrameSample& frame, const Settings& settings) override {
    const double time = microseconds(frame.present);
    event(
        R"("ph":"i","s":"t","name":"frame","tid":1,"ts":{:.3f},"args":{{"frame":{},"snapshot":{}}})",
        time, frame.frame, frame.snapshot);
    if (frame.emulated_display) describe_flight(frame);
    if (settings.steps_on_own_thread()) stepping_ = settings.loop().stepping;
    if (const std::string_view basis = basis_text(settings); basis != basis_) {
      basis_ = basis;
      event(R"("ph":"M","name":"process_name","tid":1,"args":{{"name":"Looplab, {}"}})", basis);
      event(R"("ph":"i","s":"g","name":"{}","tid":1,"ts":{:.3f})", basis, time);
    }
  }

  void on_escape(const Escape& escape) override {
    event(R"("ph":"i","s":"p","name":"escape","tid":1,"ts":{:.3f},"args":{{"step":{}}})",
          microseconds(escape.time), escape.step);
  }

  void on_row(const Row& row) override {
    for (const auto& [name, value] : {std::pair{"main_fps", row.main_fps},
                                      {"sim_fps", row.sim_fps},
                                      {"realtime_factor", row.realtime_factor}}) {
      if (name == std::string_view("main_fps") ? row.held : row.world_was_held()) continue;
      event(R"("ph":"C","name":"{0}","tid":1,"ts":{1:.3f},"args":{{"{0}":{2:.3f}}})", name,
            microseconds(row.time), value);
    }
  }

  std::string tail() const override { return "\n]}\n"; }

 private:
  /// Several frames can be waiting at once, so each has an asynchronous track of its own.
  void describe_flight(const FrameSample& frame) {
    const auto leg = [&](std::string_view name, Time begin, Time end) {
      if (end <= begin) return;
      for (const auto& [phase, time] : {std::pair{'b', begin}, {'e', end}}) {
        event(R"("ph":"{}","cat":"in flight","name":"{}","id":{},"tid":1,"ts":{:.3f})", phase, name,
              frame.frame, microseconds(time));
      }
    };
    leg("waits for the GPU", frame.route.submitted, frame.route.gpu_began);
    if (!frame.discarded) leg("waits for the display", frame.route.gpu_ended, frame.shown());
  }

  template <class... Arguments>
  void event(fmt::format_string<Arguments...> members, Arguments&&... arguments) {
    text += ",\n{\"pid\":1,";
    fmt::format_to(std::back_inserter(text), members, std::forward<Arguments>(arguments)...);
    text += '}';
  }

  std::string_view basis_;
  Stepping stepping_ = Stepping::simulator;  ///< the last that had a second thread for the world
  std::set<int> named_{1, 2, 3};
};

}  // namespace

std::unique_ptr<FileFormat> make_trace() { return std::make_unique<Trace>(); }

}  // namespace looplab
