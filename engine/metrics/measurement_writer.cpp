#include "engine/metrics/measurement_writer.hpp"

#include "engine/core/overloaded.hpp"
#include "engine/os/file.hpp"
#include "engine/os/path.hpp"

namespace looplab {
namespace {

/// Gives `files`, whose paths begin with `stem`, another stem. Returns their new paths.
std::vector<std::filesystem::path> renamed(const std::vector<std::filesystem::path>& files,
                                           const std::string& stem, const std::string& new_stem) {
  std::vector<std::filesystem::path> paths;
  for (const std::filesystem::path& file : files) {
    const std::string path = new_stem + file.string().substr(stem.size());
    if (std::filesystem::is_directory(path))
      throw Error(ErrorCode::bad_path, path + " is a folder");
    if (is_being_written(path))
      throw Error(ErrorCode::bad_path, path + ": " + std::string(being_written));
    // Before any is replaced, as a spreadsheet on Windows may have just one of them open.
    std::error_code problem;
    if (std::filesystem::is_regular_file(path)) {
      const os::File trial(path, os::File::Mode::write, problem);
    }
    if (problem) throw Error(ErrorCode::bad_path, path + ": " + problem.message());
    paths.emplace_back(path);
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (const std::error_code problem = os::move_file(files[i], paths[i]))
      throw Error(ErrorCode::write_failed, paths[i].string() + ": " + problem.message());
  }
  return paths;
}

}  // namespace

MeasurementWriter::MeasurementWriter(const std::vector<OutputRequest>& requests, History history)
    : worker_([this](std::span<const Item> items) { work(items); }) {
  // The worker touches none of this before the first flush, or if this throws, before its end.
  std::vector<Output> outputs;
  for (const auto& [kind, path] : requests) {
    outputs.push_back({kind, kind->make(), OutputFile::replace(path), false});
    needs_spans_ = needs_spans_ || kind->needs_spans;
  }
  try {
    for (const FileKind& kind : file_kinds()) {
      if (history == History::discard || kind.ending.empty()) continue;
      outputs.push_back({&kind, kind.make(), OutputFile::scratch(), true});
    }
  } catch (const Error& problem) {
    history_problem_ = problem.what();
  }
  constexpr std::size_t usual_batch_bytes = 1 << 16;
  for (Output& output : outputs) output.format->text.reserve(usual_batch_bytes);
  outputs_ = std::move(outputs);
  worker_.flush();  // the headers
}

void MeasurementWriter::on_row(const Row& row) {
  worker_.push(row);
  worker_.flush();
}

void MeasurementWriter::on_frame(const FrameSample& frame, const Settings& settings) {
  if (!outputs_.empty()) worker_.push(Frame{frame, settings});
}

void MeasurementWriter::on_step(const StepSample& step) {
  if (!outputs_.empty()) worker_.push(step);
}

void MeasurementWriter::on_escape(const Escape& escape) { worker_.push(escape); }

void MeasurementWriter::on_span(const Span& span) {
  if (needs_spans_) worker_.push(span);
}

void MeasurementWriter::export_history(const std::filesystem::path& folder) {
  worker_.push(Export{folder, {}});
  worker_.flush();
}

void MeasurementWriter::export_history_as(const std::filesystem::path& stem) {
  worker_.push(Export{os::full_path(stem).parent_path(), stem});
  worker_.flush();
}

std::optional<ExportResult> MeasurementWriter::take_export() {
  std::optional<ExportResult> newest;
  exports_.drain([&](ExportResult& result) { newest = std::move(result); });
  return newest;
}

void MeasurementWriter::check() {
  failures_.drain([](const Error& failure) { throw failure; });
}

void MeasurementWriter::finish() {
  worker_.push(Finish{});
  worker_.finish();
  check();
}

void MeasurementWriter::work(std::span<const Item> items) {
  const auto to_all = [this](auto method, const auto&... arguments) {
    for (Output& output : outputs_) (*output.format.*method)(arguments...);
  };
  for (const Item& item : items) {
    std::visit(Overloaded{
                   [&](const Row& row) { to_all(&Observer::on_row, row); },
                   [&](const Frame& f) { to_all(&Observer::on_frame, f.sample, f.settings); },
                   [&](const StepSample& step) { to_all(&Observer::on_step, step); },
                   [&](const Escape& escape) { to_all(&Observer::on_escape, escape); },
                   [&](const Span& span) { to_all(&Observer::on_span, span); },
                   [&](const Export& request) { exports_.push(copy_history(request)); },
                   [&](const Finish&) {
                     for (Output& output : outputs_) output.format->text += output.format->tail();
                   },
               },
               item);
  }
  write_out();
}

void MeasurementWriter::write_out() {
  for (Output& output : outputs_) {
    std::string& text = output.format->text;
    try {
      if (!output.failed && !text.empty()) output.file.append(text);
      text.clear();
    } catch (const Error& problem) {
      // History stays in memory until there is room again. A requested file ends the run.
      if (output.is_history) continue;
      output.failed = true;
      failures_.push(problem);
    }
  }
}

ExportResult MeasurementWriter::copy_history(const Export& request) {
  if (!history_problem_.empty()) return {{}, history_problem_};
  ExportResult result;
  try {
    const std::string stem = unused_stem(request.folder).string();
    for (const Output& output : outputs_) {
      if (!output.is_history) continue;
      const std::filesystem::path path = stem + std::string(output.kind->ending);
      std::optional<OutputFile> copy = OutputFile::create_new(path);
      if (!copy) throw Error(ErrorCode::bad_path, path.string() + " already exists");
      result.files.push_back(path);
      output.file.read_back([&](std::string_view block) { copy->append(block); });
      copy->append(output.format->text + output.format->tail());
    }
    if (!request.stem.empty()) result.files = renamed(result.files, stem, request.stem.string());
  } catch (const std::exception& problem) {
    std::error_code gone;  // a partial export would pass for a whole one
    for (const auto& path : result.files) std::filesystem::remove(path, gone);
    return {{}, problem.what()};
  }
  return result;
}

}  // namespace looplab
