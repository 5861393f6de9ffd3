#pragma once

#include <optional>
#include <string>

#include "ludolab/util/text_stream.hpp"

namespace ludolab::records {

struct JsonItem {
  int line = 0;
  std::string text;
  std::string error;  ///< why the text is not a whole object, if that shows without parsing it
};

/// Cuts a stream of any length into its games' texts. They may stand one after another, as in JSON
/// Lines, in an array, or in an array under the key `games` of an object.
class JsonItems {
 public:
  explicit JsonItems(TextStream& text) : text_(text) {}

  std::optional<JsonItem> next();

  /// Whether an object had other members beside its array of games.
  [[nodiscard]] bool has_other_members() const { return has_other_members_; }

 private:
  std::optional<JsonItem> take_value();
  void skip_rest_of_wrapper();

  TextStream& text_;
  bool is_in_array_ = false;
  bool is_in_wrapper_ = false;
  bool has_other_members_ = false;
};

}  // namespace ludolab::records
