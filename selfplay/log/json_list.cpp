#include "ludolab/selfplay/log/json_list.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "ludolab/selfplay/log/score_precision.hpp"

namespace ludolab {

char* JsonListWriter::write_score(char* out, double score) {
  if (!std::isfinite(score)) {
    return write_null(out);
  }
  // Clang cannot link fmt::format_to from a libfmt that GCC has built.
  return std::ranges::copy(fmt::format("{}", rounded_as_logged(score)), out).out;
}

char* JsonListWriter::write_escaped(char* out, std::string_view text) {
  return std::ranges::copy(nlohmann::ordered_json(text).dump(), out).out;
}

}  // namespace ludolab
