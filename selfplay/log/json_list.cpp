#include "ludolab/selfplay/log/json_list.hpp"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "ludolab/selfplay/log/score_precision.hpp"

namespace ludolab {

char* JsonListWriter::write_score(char* out, double score) {
  return std::isfinite(score) ? fmt::format_to(out, "{}", rounded_as_logged(score))
                              : write_null(out);
}

char* JsonListWriter::write_escaped(char* out, std::string_view text) {
  return std::ranges::copy(nlohmann::ordered_json(text).dump(), out).out;
}

}  // namespace ludolab
