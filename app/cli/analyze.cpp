// `looplab analyze`
#include <fmt/core.h>

#include "app/cli/file_clashes.hpp"
#include "app/cli/invocation.hpp"
#include "app/cli/read_captures.hpp"
#include "app/cli/terminal.hpp"
#include "engine/capture/analysis.hpp"
#include "engine/capture/report/report.hpp"
#include "engine/core/error.hpp"

namespace looplab {

void execute(const AnalyzeCommand& command) {
  if (command.tolerance && command.baseline.empty())
    throw Error(ErrorCode::bad_value, "--tolerance needs a --baseline to compare with");
  std::vector<std::string> files = command.files;
  if (!command.baseline.empty()) files.insert(files.begin(), command.baseline);

  std::optional<ReportFiles> out;
  if (!command.folder.empty()) {
    out.emplace(command.folder);
    std::vector<NamedFile> inputs;
    inputs.reserve(files.size());
    for (const std::string& file : files) inputs.push_back({"the capture", file});
    refuse_clashes(inputs, {{"the results", out->table}, {"the report", out->report}});
    out->refuse_if_taken();
  }

  std::vector<Capture> captures;
  captures.reserve(files.size());
  for (const std::string& file : files) captures.push_back(read_and_warn(file, command.frames));
  const Analysis analysis{captures, command.baseline.empty() ? nullptr : captures.data(),
                          command.tolerance};
  if (out) out->write(analysis);

  print(command.json ? analysis_json(analysis) + '\n' : analysis_text(analysis));
  if (out && !command.json)
    print(fmt::format("\n{}\n{}\n", out->table.string(), out->report.string()));
  if (const std::string failure = shortfalls(analysis); !failure.empty())
    throw Error(ErrorCode::too_slow, failure);
}

}  // namespace looplab
