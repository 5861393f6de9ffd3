#include "ludolab/workflows/analysis/blunder_file.hpp"

#include <set>

#include <fmt/core.h>

#include "ludolab/search/solve/problem_set.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab {
namespace {

constexpr std::string_view kBlunderId = "; id \"ludolab run ";

void check_has_only_blunders(const std::string& path) {
  for_each_line(read_text_file(path, kLargestProblemSet), [](std::string_view line, int number) {
    if (!line.empty() && line.find(kBlunderId) == std::string_view::npos) {
      throw InputError(fmt::format("its line {} is no blunder that ludolab wrote", number));
    }
  });
}

}  // namespace

BlunderFile::BlunderFile(const std::string& path, const std::string& log)
    : OutputFile("--out", path, check_has_only_blunders, {log}) {}

std::int64_t BlunderFile::write(std::int64_t run, std::span<const Blunder> blunders) const {
  std::set<std::string_view> positions;
  std::string text;
  for (const Blunder& blunder : blunders) {
    if (positions.insert(blunder.position).second) {
      text += fmt::format("{} bm {}; am {}{}{} game {} ply {}\"; c0 \"loss {:.3f}\";\n",
                          blunder.position, blunder.best, blunder.move, kBlunderId, run,
                          blunder.game, blunder.ply, blunder.loss);
    }
  }
  OutputFile::write(text);
  return std::ssize(positions);
}

}  // namespace ludolab
