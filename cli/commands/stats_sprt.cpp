#include <fmt/core.h>

#include "ludolab/cli/sprt_args.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

constexpr std::int64_t kMaxCount = 1'000'000'000;

std::vector<double> parse_counts(std::string_view text) {
  const Option count = Option::integer("--counts", {0, kMaxCount}, {}, "");
  std::vector<double> counts;
  for (const std::string_view part : split(text, ',')) {
    counts.push_back(std::stod(count.canonical(part)));
  }
  if (counts.size() != 3 && counts.size() != 5) {
    throw InputError(fmt::format(
        "--counts {} has {}; it takes 3 for losses, draws and wins, or 5 for game pairs",
        quote(text), count_of(std::ssize(counts), "number")));
  }
  return counts;
}

struct StatsSprt {
  std::string counts;
  SprtArgs sprt;

  Flags flags() {
    return joined(
        {{required(text_flag("--counts", "N,N,...", counts,
                             "losses, draws and wins, or pentanomial counts from 0 to 2 points")),
          required(text_flag("--bounds", "ELO0,ELO1", sprt.bounds,
                             "the Elo differences under H0 and H1"))},
         sprt.flags()});
  }

  void run(const Context& context) const {
    const std::vector<double> seen = parse_counts(counts);
    const Sprt test = *sprt.test();
    if (context.json) {
      print_json(context.out, sprt_json(test, seen, test.llr(seen)));
    } else {
      context.out << sprt_text(test, seen, test.llr(seen));
    }
  }
};

}  // namespace

Command stats_sprt_command() {
  return make_command<StatsSprt>("stats sprt", "Compute an SPRT from counts of results",
                                 "stats sprt --counts 3,20,55,24,4 --bounds 0,5");
}

}  // namespace ludolab::cli
