#include "engine/metrics/trace_format.hpp"

#include <fmt/core.h>

#include <iterator>
#include <utility>

#include "engine/metrics/summary.hpp"

namespace looplab {
namespace {

double microseconds(Duration time) { return to_ms(time) * 1000; }

int thread_of(Lane lane) { return static_cast<int>(lane) + 1; }

/// Tracy's importer sorts beginnings and ends by time, and mispairs any that coincide. So each span
/// is drawn in at both ends, and further than any that can hold it, which leaves 2 ns between them.
Duration inset_of(Stage stage) {
  switch (stage) {
    case Stage::publish:
    case Stage::spike:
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
    const int thread = thread_of(span.lane) + span.worker;
    for (; std::cmp_less(named_workers_, span.worker); ++named_workers_) {
      event(R"("ph":"M","name":"thread_name","tid":{},"args":{{"name":"foam worker {}"}})",
            thread_of(Lane::worker) + named_workers_ + 1, named_workers_ + 1);
    }
    event(R"("ph":"X","name":"{}","tid":{},"ts":{:.3f},"dur":{:.3f})", name_of(span), thread,
          microseconds(begin), microseconds(end - begin));
  }

  void on_frame(const FrameSample& frame, const Settings& settings) override {
    const double time = microseconds(frame.present);
    event(
        R"("ph":"i","s":"t","name":"frame","tid":1,"ts":{:.3f},"args":{{"frame":{},"snapshot":{}}})",
        time, frame.frame, frame.snapshot);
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
  template <class... Arguments>
  void event(fmt::format_string<Arguments...> members, Arguments&&... arguments) {
    text += ",\n{\"pid\":1,";
    fmt::format_to(std::back_inserter(text), members, std::forward<Arguments>(arguments)...);
    text += '}';
  }

  std::string_view basis_;
  int named_workers_ = 0;
};

}  // namespace

std::unique_ptr<FileFormat> make_trace() { return std::make_unique<Trace>(); }

}  // namespace looplab
