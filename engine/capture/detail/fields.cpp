#include "engine/capture/detail/fields.hpp"

#include <cctype>
#include <cmath>
#include <map>

#include "engine/capture/capture.hpp"
#include "engine/core/wording.hpp"

namespace looplab::detail {
namespace {

std::map<std::string, FieldName, std::less<>> all_field_names() {
  std::map<std::string, FieldName, std::less<>> names;
  const auto add = [&](Field field, std::initializer_list<std::string_view> best_first) {
    int rank = 0;
    for (const std::string_view name : best_first)
      names.insert({plain_name(name), {field, rank++}});
  };
  using enum Field;
  add(process, {"Application"});
  add(process_id, {"ProcessID"});
  add(swap_chain, {"SwapChainAddress"});
  add(frame_time, {"MsBetweenPresents", "FrameTime", "frame_ms", "MsBetweenAppStart"});
  add(processor, {"MsCPUBusy", "CPUBusy", "CpuActive"});
  add(gpu, {"MsGPUBusy", "GPUBusy", "msGPUActive", "GpuActive", "gpu_ms"});
  add(in_present, {"MsInPresentAPI"});
  add(animation_error, {"MsAnimationError", "AnimationError", "animation_error_ms"});
  add(dropped, {"Dropped", "discarded"});
  add(pc_latency, {"MsPCLatency", "PcLatency"});
  add(input_to_screen, {"MsAllInputToPhotonLatency", "AllInputToPhotonLatency"});
  add(start_to_screen, {"DisplayLatency", "MsDisplayLatency"});
  add(present_to_screen, {"MsUntilDisplayed"});
  add(sync_interval, {"SyncInterval"});
  add(may_tear, {"AllowsTearing"});
  add(gpu_load, {"GPU0Util(%)", "gpu_load", "GPUUtilization"});
  add(composed, {"PresentMode"});
  add(generated, {"FrameType"});
  add(game_thread, {"GameThreadTime"});
  add(render_thread, {"RenderThreadTime"});
  add(gpu_time, {"GPUTime"});
  add(shown_interval, {"MsBetweenDisplayChange", "DisplayedTime"});
  add(fps, {"fps"});
  add(elapsed_ns, {"elapsed"});

  add(basis, {"basis"});
  add(loop, {"loop"});
  add(frame_number, {"frame"});
  add(logic, {"logic_ms"});
  add(serial, {"serial_ms"});
  add(render, {"render_ms"});
  add(shown_s, {"shown_s"});
  add(main_cpu, {"main_cpu_ms"});
  add(warmup, {"warmup"});
  add(game, {"game_ms"});
  add(steps, {"steps"});
  add(simulated, {"simulated_ms"});
  add(field_of(Timing::frame_work), {"frame_work_ms", "cpu_ms"});
  // Those that have a field above keep it.
  for (std::size_t i = 0; i < frame_counts.size(); ++i)
    add(field_of_count(i), {frame_counts.at(i).column});
  for (std::size_t i = 0; i < timings.size(); ++i) {
    if (timings.at(i).of_frame != nullptr)
      add(field_of(static_cast<Timing>(i)), {std::string(timings.at(i).key) + "_ms"});
  }
  return names;
}

}  // namespace

std::string plain_name(std::string_view column) {
  for (const std::string_view invisible : {"\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF"}) {
    if (column.starts_with(invisible)) column.remove_prefix(invisible.size());
    if (column.ends_with(invisible)) column.remove_suffix(invisible.size());
  }
  std::string name = tidy(column);
  std::erase_if(name, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  return name;
}

std::optional<FieldName> field_named(std::string_view name) {
  static const auto names = all_field_names();
  const auto found = names.find(name);
  return found == names.end() ? std::nullopt : std::optional(found->second);
}

std::optional<double> value_of_word(Field field, std::string_view cell) {
  const auto starts_with = [&](std::string_view word) {
    return std::ranges::equal(cell.substr(0, word.size()), word,
                              [](unsigned char a, char b) { return std::tolower(a) == b; });
  };
  if (field == Field::composed) return starts_with("composed");
  // A generated frame has its generator's name, such as "AMD AFMF".
  if (field == Field::generated)
    return starts_with("intel") || starts_with("amd") || starts_with("nvidia") ||
           starts_with("generated");
  if (field != Field::dropped || !(starts_with("true") || starts_with("false")))
    return std::nullopt;
  return starts_with("true");
}

std::string_view why_impossible(Field field, double value) {
  using enum Field;
  const bool may_be_negative = field == animation_error || field == present_to_screen ||
                               field == sync_interval || field == game || field >= first_timing;
  if (value < 0 && !may_be_negative) return "is negative";
  if (field == gpu_load) return value > 100 ? "is over 100%" : "";
  if (field == elapsed_ns || field == shown_s) {
    const double seconds = field == shown_s ? value : value / 1e9;
    return seconds > CaptureLimits::longest_capture_s ? "is later than the limit of 100 days" : "";
  }
  return std::abs(value) > CaptureLimits::longest_frame_s * 1000 && field != fps
             ? "is more than the limit of 86,400,000, which is a day in ms"
             : "";
}

}  // namespace looplab::detail
