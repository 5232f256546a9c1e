// What `looplab analyze --out` hands on: report.html and results.csv.
#pragma once

#include <span>

#include "engine/capture/capture.hpp"

namespace looplab {

/// One self-contained page.
std::string captures_report_html(std::span<const Capture> captures);

struct ReportFiles {
  explicit ReportFiles(const std::filesystem::path& folder)
      : table(folder / "results.csv"), report(folder / "report.html") {}

  /// Throws `bad_path` if either exists and is not from an earlier analysis.
  void refuse_if_taken() const;
  /// Makes the folder if need be. Throws `bad_path` or `write_failed`.
  void write(std::span<const Capture> captures) const;

  std::filesystem::path table;
  std::filesystem::path report;
};

}  // namespace looplab
