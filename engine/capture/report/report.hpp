// What `looplab analyze --out` hands on: report.html and results.csv.
#pragma once

#include "engine/capture/analysis.hpp"

namespace looplab {

/// One self-contained page.
std::string captures_report_html(const Analysis& analysis);

struct ReportFiles {
  explicit ReportFiles(const std::filesystem::path& folder)
      : table(folder / "results.csv"), report(folder / "report.html") {}

  /// Throws `bad_path` if either exists and is not from an earlier analysis.
  void refuse_if_taken() const;
  /// Makes the folder if need be. Throws `bad_path` or `write_failed`.
  void write(const Analysis& analysis) const;

  std::filesystem::path table;
  std::filesystem::path report;
};

}  // namespace looplab
