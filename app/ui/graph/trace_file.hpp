// The Graph tab's kept traces as a document, whose file is the graph's CSV. Main thread only.
#pragma once

#include "app/ui/dialogs/document.hpp"
#include "app/ui/graph/graph_panel.hpp"

namespace looplab {

class TraceFile final : public Document {
 public:
  /// Its dialog starts in `folder`.
  TraceFile(GraphPanel& graph, Dialogs& window_dialogs, std::filesystem::path folder,
            const std::filesystem::path& recovery_folder);

  /// In every frame, before `keep`.
  void follow_graph();

 private:
  bool unsaved() const override { return graph_.data_at_risk().has_unsaved_traces(); }
  Text what_is_unsaved() const override;
  std::filesystem::path suggested_path() const override;
  Writer writer() const override;
  void mark_saved() override { graph_.data_at_risk().mark_saved(); }
  void offer(const Recovery::Work& work) override;

  GraphPanel& graph_;
  std::filesystem::path folder_;
  std::pair<const GraphData*, int> followed_;
};

}  // namespace looplab
