// Files for tests: a folder that removes itself, and CSV read the way another program would.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace looplab::test {

class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(std::string_view name) const { return (path_ / name).string(); }

  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;
  /// Sorted.
  std::vector<std::string> names_ending(std::string_view ending) const;

 private:
  std::filesystem::path path_;
};

/// Empty if there is no such file.
std::string contents_of(const std::filesystem::path& path);

/// Throws unless the text is RFC 4180 with whole rows of equal length.
class Csv {
 public:
  explicit Csv(std::string_view text);

  const std::vector<std::string>& header() const { return rows_.front(); }
  std::size_t size() const { return rows_.size() - 1; }
  std::vector<std::string> texts(std::string_view column) const;
  std::vector<double> numbers(std::string_view column) const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace looplab::test
