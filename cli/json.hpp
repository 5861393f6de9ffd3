#pragma once

#include <optional>
#include <ostream>

#include <nlohmann/json.hpp>

namespace ludolab::cli {

using Json = nlohmann::ordered_json;

/// On one line. Bytes that are not UTF-8, as a path may have, are replaced.
void print_json(std::ostream& out, const Json& value);

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

inline Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace ludolab::cli
