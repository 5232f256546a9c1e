#include "app/ui/kit/landmarks.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <tuple>

#include "engine/core/output_file.hpp"
#include "engine/os/file.hpp"

namespace looplab {

Landmarks::Landmarks() {
  if (const char* file = std::getenv("LOOPLAB_LANDMARKS")) file_ = file;
}

void Landmarks::place(std::string_view name, std::string_view part, Rect rect) {
  if (!wanted()) return;
  lines_ += fmt::format("@{}{}{}\t{} {} {} {}\n", name, part.empty() ? "" : ":", part, rect.min.x,
                        rect.min.y, rect.max.x, rect.max.y);
}

void Landmarks::state(std::string_view name, std::string_view value) {
  if (wanted()) lines_ += fmt::format("{}\t{}\n", name, value);
}

void Landmarks::end_frame() {
  if (!wanted()) return;
  const std::filesystem::path next = file_.string() + ".next";
  OutputFile::replace(next).append(lines_);
  std::ignore = os::move_file(next, file_);  // if a reader is in the way, the next frame's will do
  lines_.clear();
}

}  // namespace looplab
