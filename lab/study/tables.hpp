#pragma once

#include <span>
#include <string>
#include <vector>

#include "ludolab/lab/study/profile.hpp"

namespace ludolab::lab {

/// A table of text, for a terminal or a page.
struct StudyTable {
  std::string title;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  bool has_figures = true;
};

/// All of a study's figures, with a row for each variant.
std::vector<StudyTable> study_tables(std::span<const Profile> profiles);

}  // namespace ludolab::lab
