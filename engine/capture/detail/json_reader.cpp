// read_json_capture: CapFrameX's JSON. Each of its `Runs` has a `CaptureData` object, with one
// array for each column. nlohmann's parser reports the values, and only those arrays are kept.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <istream>
#include <nlohmann/json.hpp>

#include "engine/capture/detail/builder.hpp"
#include "engine/core/json.hpp"
#include "engine/core/utf8.hpp"
#include "engine/core/wording.hpp"

namespace looplab::detail {
namespace {

/// Gives the parser a block at a time, and knows which line it has come to. The parser would
/// refuse a byte that is not UTF-8, so those are replaced.
class BlockBuffer final : public std::streambuf {
 public:
  explicit BlockBuffer(CaptureInput& input) : input_(input) {}

  std::int64_t line() {
    line_ += std::count(counted_, gptr(), '\n');
    counted_ = gptr();
    return line_;
  }

 private:
  int_type underflow() override {
    line();
    block_ = valid_utf8(next_whole_characters());
    counted_ = block_.data();
    setg(counted_, counted_, counted_ + block_.size());
    return block_.empty() ? traits_type::eof() : traits_type::to_int_type(block_[0]);
  }

  /// Empty at the end. A block may end within a character, but never just after an ASCII one.
  std::string next_whole_characters() {
    for (std::string_view block; !(block = input_.next_block()).empty();) {
      const auto ascii = std::ranges::find_if(block.rbegin(), block.rend(),
                                              [](char c) { return (c & 0x80) == 0; });
      const auto whole = static_cast<std::size_t>(block.rend() - ascii);
      if (whole > 0)
        return std::exchange(held_back_, block.substr(whole)).append(block.substr(0, whole));
      held_back_ += block;
    }
    return std::exchange(held_back_, {});
  }

  CaptureInput& input_;
  std::string held_back_;
  std::string block_;
  char* counted_ = nullptr;
  std::int64_t line_ = 1;
};

class CapFrameXReader final : public nlohmann::json_sax<nlohmann::json> {
 public:
  CapFrameXReader(CaptureInput& input, const FrameChoice& choice)
      : input_(input), buffer_(input), builder_(input, "CapFrameX", choice) {}

  Capture read() {
    std::istream stream(&buffer_);
    nlohmann::json::sax_parse(stream, this);
    if (runs_ == 0) {
      input_.fail(1,
                  "found no Runs with CaptureData and MsBetweenPresents, as a capture from "
                  "CapFrameX has");
    }
    builder_.name_only_process(process_);
    Capture capture = builder_.finish(0);
    capture.runs = runs_;
    return capture;
  }

  bool null() override { return take(no_value); }
  bool boolean(bool value) override { return take(value ? 1 : 0); }
  bool number_integer(number_integer_t value) override { return take(static_cast<double>(value)); }
  bool number_unsigned(number_unsigned_t value) override {
    return take(static_cast<double>(value));
  }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return take(value); }
  bool string(string_t& value) override {
    if (is_at({"info", "processname"})) process_ = value;
    if (value == "NaN") return take(no_value);
    if (column_ == Field::frame_time) refuse_value(in_quotes(value) + " is not a number");
    return take(odd);
  }
  bool binary(binary_t& /*value*/) override { return false; }

  bool key(string_t& name) override {
    keys_.back() = plain_name(name);
    if (!column_) column_name_ = printable(name.substr(0, 100));
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override {
    const bool is_column = keys_.size() == 4 && keys_[0] == "runs" && keys_[2] == "capturedata";
    open();
    if (!is_column) return true;
    const std::optional<FieldName> known = field_named(keys_[3]);
    if (!known || known->field < Field::frame_time || known->field >= Field::composed) return true;
    if (!columns_[known->field].empty() && ranks_[known->field] < known->rank) return true;
    ranks_[known->field] = known->rank;
    column_ = known->field;
    columns_[*column_].clear();
    builder_.name_column(*column_, column_name_);
    if (column_ == Field::frame_time) run_line_ = buffer_.line();
    return true;
  }
  bool end_array() override {
    column_.reset();
    keys_.pop_back();
    return true;
  }
  bool end_object() override {
    keys_.pop_back();
    if (is_at({"runs", "", "capturedata"})) finish_run();
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& problem) override {
    input_.fail(buffer_.line(), fmt::format("not valid JSON at byte {}: {}",
                                            with_thousands(static_cast<std::int64_t>(position)),
                                            plain_json_problem(problem.what())));
  }

 private:
  static constexpr double odd = std::numeric_limits<double>::infinity();

  bool is_at(std::initializer_list<std::string_view> path) const {
    return std::ranges::equal(keys_, path);
  }

  bool open() {
    if (column_) refuse_value("an array or an object is not a number");
    if (keys_.size() == Json::deepest_nesting) {
      input_.fail(buffer_.line(),
                  fmt::format("nested deeper than the limit of {}", Json::deepest_nesting));
    }
    keys_.emplace_back();
    return true;
  }

  bool take(double value) {
    if (!column_) return true;
    if (const std::string_view why = why_impossible(*column_, value); !why.empty()) {
      if (column_ == Field::frame_time) refuse_value(fmt::format("{} {}", value, why));
      value = odd;
    }
    if (std::ssize(columns_[*column_]) == CaptureLimits::frames)
      builder_.refuse_frames(buffer_.line());
    columns_[*column_].push_back(value);
    return true;
  }

  [[noreturn]] void refuse_value(std::string_view problem) {
    input_.fail(buffer_.line(), fmt::format("run {}, value {} of {}: {}", runs_ + 1,
                                            columns_[column_.value_or(Field{})].size() + 1,
                                            in_quotes(column_name_), problem));
  }

  // The arrays may differ in length, and one that was not measured is all zeros.
  void finish_run() {
    std::vector<Field> measured;
    for (std::size_t i = 0; i < field_count; ++i) {
      const auto field = static_cast<Field>(i);
      const auto is_value = [&](double value) { return value != 0 && !std::isnan(value); };
      if (field == Field::frame_time || field == Field::dropped || field == Field::sync_interval ||
          std::ranges::any_of(columns_[field], is_value))
        measured.push_back(field);
    }
    const std::size_t count = columns_[Field::frame_time].size();
    RowValues values;
    for (std::size_t row = 0; row < count; ++row) {
      for (const Field field : measured) {
        const double value = row < columns_[field].size() ? columns_[field][row] : no_value;
        values.set(field, value, value == odd);
      }
      builder_.add(run_line_, {}, values);
    }
    runs_ += count > 0 ? 1 : 0;
    for (std::vector<double>& column : columns_) column.clear();
  }

  CaptureInput& input_;
  BlockBuffer buffer_;
  CaptureBuilder builder_;
  std::vector<std::string> keys_;  ///< that lead to the value in hand; empty within an array
  std::optional<Field> column_;    ///< whose array is being read
  std::string column_name_;
  PerField<std::vector<double>> columns_;  ///< of one run
  PerField<int> ranks_;                    ///< of their names
  std::int64_t run_line_ = 0;
  int runs_ = 0;
  std::string process_;
};

}  // namespace

Capture read_json_capture(CaptureInput& input, const FrameChoice& choice) {
  input.limit_to(CaptureLimits::json_mib, "a capture in JSON");
  return CapFrameXReader(input, choice).read();
}

}  // namespace looplab::detail
