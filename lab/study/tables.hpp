#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ludolab/lab/study/profile.hpp"

namespace ludolab::lab {

struct StudyCell {
  std::string text;
  std::optional<Estimate> estimate{};  ///< the one that the text gives
  std::optional<Bound> bound{};        ///< if the estimate is a rating
};

struct StudyRow {
  std::int64_t run = 0;  ///< the source of its figures
  std::vector<StudyCell> cells;
};

/// A table for a terminal or a page.
struct StudyTable {
  std::string title;
  std::vector<std::string> header;
  std::vector<StudyRow> rows;
  bool has_figures = true;
};

/// All of a study's figures, with a row for each variant.
std::vector<StudyTable> study_tables(std::span<const Profile> profiles);

}  // namespace ludolab::lab
