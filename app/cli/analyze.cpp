// `looplab analyze`
#include <fmt/core.h>

#include "app/cli/file_clashes.hpp"
#include "app/cli/invocation.hpp"
#include "app/cli/read_captures.hpp"
#include "app/cli/terminal.hpp"
#include "engine/capture/analysis.hpp"
#include "engine/capture/report/report.hpp"

namespace looplab {

void execute(const AnalyzeCommand& command) {
  std::optional<ReportFiles> out;
  if (!command.folder.empty()) {
    out.emplace(command.folder);
    std::vector<NamedFile> inputs;
    inputs.reserve(command.files.size());
    for (const std::string& file : command.files) inputs.push_back({"the capture", file});
    refuse_clashes(inputs, {{"the results", out->table}, {"the report", out->report}});
    out->refuse_if_taken();
  }

  std::vector<Capture> captures;
  captures.reserve(command.files.size());
  for (const std::string& file : command.files)
    captures.push_back(read_and_warn(file, command.process));
  if (out) out->write(captures);

  print(command.json ? analysis_json(captures) + '\n' : analysis_text(captures));
  if (out && !command.json)
    print(fmt::format("\n{}\n{}\n", out->table.string(), out->report.string()));
}

}  // namespace looplab
