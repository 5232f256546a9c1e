// The files that measurements can be written to, as text. Used on the writer thread.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "engine/metrics/observer.hpp"

namespace looplab {

/// An observer that appends what it sees to `text`, always in whole records.
class FileFormat : public Observer {
 public:
  /// What must follow if the file ends now.
  virtual std::string tail() const { return {}; }

  std::string text;
};

struct FileKind {
  std::string_view flag;  ///< without its dashes
  std::string_view help;
  std::string_view ending;  ///< of the file that Export makes; empty if it makes none
  std::unique_ptr<FileFormat> (*make)();
  bool needs_spans = false;
};

std::span<const FileKind> file_kinds();
/// By its flag, such as "csv", "frames-csv" or "trace". Throws `bad_value`.
const FileKind& file_kind(std::string_view flag);

struct OutputRequest {
  const FileKind* kind;
  std::filesystem::path path;
};

}  // namespace looplab
