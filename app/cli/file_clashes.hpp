// Keeps a command from writing over one of its inputs, or over any scene, lesson, answer sheet or
// experiment, and from writing two of its outputs to one file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace looplab {

struct NamedFile {
  std::string role;  ///< "--csv", or "the scene"
  std::filesystem::path path;
};

/// It ignores an empty path, and an input that is no file, such as a built-in name. Throws
/// `bad_value`.
void refuse_clashes(const std::vector<NamedFile>& inputs, const std::vector<NamedFile>& outputs);

}  // namespace looplab
