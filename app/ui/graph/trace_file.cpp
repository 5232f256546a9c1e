#include "app/ui/graph/trace_file.hpp"

#include "engine/core/user_files.hpp"

namespace looplab {
namespace {

constexpr TextView save_traces = "Save the kept traces";

}  // namespace

TraceFile::TraceFile(GraphPanel& graph, Dialogs& window_dialogs, std::filesystem::path folder,
                     const std::filesystem::path& recovery_folder)
    : Document({save_traces, "Save the kept traces?"}, window_dialogs,
               {recovery_folder, "traces", ".csv"}),
      graph_(graph),
      folder_(std::move(folder)) {}

// Other traces are no new version of the last ones, so they never go to the same file unasked.
void TraceFile::follow_graph() {
  const GraphData& data = graph_.data_at_risk();
  const std::pair now(&data, data.edition());
  if (std::exchange(followed_, now) != now) start({});
}

Text TraceFile::what_is_unsaved() const {
  return Text(TextView("The Graph tab has kept traces that have not been exported."));
}

std::filesystem::path TraceFile::suggested_path() const { return folder_ / "traces.csv"; }

Document::Writer TraceFile::writer() const {
  return [data = std::make_shared<const GraphData>(graph_.data_at_risk())](
             const std::filesystem::path&) { return data->csv(); };
}

// The bodies that they were of may be gone, so they come back as a table.
void TraceFile::offer(const Recovery::Work& work) {
  const auto save_table = [this, table = work.source.text](Ui& ui, const ChosenFile& file) {
    write_atomically(file.path, table);
    ui.notify(hand_over(file.path));
    settled();
    note_change();
  };
  ask_to_recover(Text(TextView("Looplab ended with graph traces that were kept and not exported.")),
                 "Save…", [this, save_table](Ui&) {
                   dialogs.choose_file({.title = save_traces,
                                        .folder = folder_,
                                        .name = suggested_path().filename().string(),
                                        .types = {{.ending = ".csv"}},
                                        .use = save_table});
                 });
}

}  // namespace looplab
