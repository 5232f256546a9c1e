#include "tests/support/files.hpp"

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>
#include <utility>

namespace looplab::test {

TempDir::TempDir() {
  do {
    path_ = std::filesystem::temp_directory_path() /
            ("looplab-test-" + std::to_string(std::random_device()()));
  } while (!std::filesystem::create_directory(path_));
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempDir::write(std::string_view name, std::string_view bytes) const {
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return *this / name;
}

std::vector<std::string> TempDir::names_ending(std::string_view ending) const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(path_)) {
    if (entry.path().string().ends_with(ending)) names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

Csv::Csv(std::string_view text) {
  if (!text.ends_with("\r\n")) throw std::runtime_error("the CSV does not end with a whole row");
  std::vector<std::string> row(1);
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    if (quoted && rest.starts_with("\"\"")) {
      row.back() += text[i++];
    } else if (text[i] == '"') {
      quoted = !quoted;
    } else if (!quoted && text[i] == ',') {
      row.emplace_back();
    } else if (!quoted && rest.starts_with("\r\n")) {
      ++i;
      rows_.push_back(std::exchange(row, {""}));
      if (rows_.back().size() != header().size()) throw std::runtime_error("a ragged CSV row");
    } else {
      row.back() += text[i];
    }
  }
}

std::vector<std::string> Csv::texts(std::string_view column) const {
  if (std::ranges::count(header(), column) != 1) {
    throw std::runtime_error("not exactly one column " + std::string(column));
  }
  const auto index = std::ranges::find(header(), column) - header().begin();
  std::vector<std::string> cells;
  for (std::size_t i = 1; i < rows_.size(); ++i) cells.push_back(rows_[i][index]);
  return cells;
}

std::vector<double> Csv::numbers(std::string_view column) const {
  std::vector<double> values;
  for (const std::string& cell : texts(column)) values.push_back(std::stod(cell));
  return values;
}

}  // namespace looplab::test
