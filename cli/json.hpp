#pragma once

#include <optional>
#include <ostream>

#include <nlohmann/json.hpp>

namespace ludolab::cli {

using Json = nlohmann::ordered_json;

/// Prints the value on one line. Bytes that are not valid UTF-8, as in some paths, are replaced.
void print_json(std::ostream& out, const Json& value);

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

inline Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace ludolab::cli
