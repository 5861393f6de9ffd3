#include "ludolab/cli/sprt_args.hpp"

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {

Flags SprtArgs::flags() {
  return {real_flag(setting::kAlpha, alpha, "the SPRT's false positive rate (default: 0.05)"),
          real_flag(setting::kBeta, beta, "the SPRT's false negative rate (default: 0.05)"),
          choice_flag("--model", {"normalized", "logistic"}, model,
                      "the Elo model of the SPRT's bounds (default: normalized)")};
}

std::optional<Sprt> SprtArgs::test() const {
  if (!bounds) {
    if (alpha || beta || model) {
      throw InputError("--alpha, --beta and --model describe an SPRT, and need --sprt");
    }
    return std::nullopt;
  }
  if (bounds->starts_with("elo0=") || bounds->starts_with("elo1=")) {
    throw InputError(fmt::format(
        "{} is from fastchess or cutechess; the bounds are two numbers, as in --sprt 0,5",
        quote(*bounds)));
  }
  const auto parts = split(*bounds, ',');
  const auto elo0 = parse_real(trim(parts.front()));
  const auto elo1 = parse_real(trim(parts.back()));
  if (parts.size() != 2 || !elo0 || !elo1) {
    refuse_sprt_bounds(*bounds);
  }
  const Sprt usual;
  const Sprt test{*elo0, *elo1, alpha.value_or(usual.alpha), beta.value_or(usual.beta),
                  model == name_of(Sprt::Model::kLogistic) ? Sprt::Model::kLogistic : usual.model};
  check_sprt(test);
  return test;
}

Json sprt_json(const Sprt& test, std::span<const double> counts, double llr) {
  return {{"llr", llr},
          {"verdict", name_of(test.verdict(llr))},
          {"bounds", Json::array({test.elo0, test.elo1})},
          {"counts", std::vector<std::int64_t>(counts.begin(), counts.end())},
          {"llr_bounds", test.llr_bounds()},
          {"model", name_of(test.model)},
          {"alpha", test.alpha},
          {"beta", test.beta}};
}

std::string sprt_text(const Sprt& test, std::span<const double> counts, double llr,
                      std::string_view agent) {
  const auto [lower, upper] = test.llr_bounds();
  const Sprt::Verdict verdict = test.verdict(llr);
  return fmt::format("SPRT {}of {} Elo {} against {}: LLR {:.2f} ({:.2f}, {:.2f}), {}{}\n{}: {}\n",
                     agent.empty() ? "" : fmt::format("for {}, ", agent), name_of(test.model),
                     test.elo0, test.elo1, llr, lower, upper, name_of(verdict),
                     verdict == Sprt::Verdict::kUndecided ? "" : " accepted",
                     counts.size() == 3 ? "Losses, draws, wins" : "Pentanomial counts",
                     join(counts, ", ", "{:.0f}"));
}

}  // namespace ludolab::cli
