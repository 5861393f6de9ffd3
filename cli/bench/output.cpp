#include "ludolab/cli/bench/output.hpp"

#include <cmath>

#include <fmt/core.h>

#include "ludolab/cli/bench/comparison.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/stats/trimmed_means.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

std::uint64_t signature_of(const BenchResults& results) {
  std::uint64_t signature = 0;
  for (const GameSpeeds& speeds : results.games) {
    signature = combine(signature, speeds.signature) >> 32;
  }
  return signature;
}

Table table_of_rates() {
  Table::Row header = {"game"};
  for (const BenchRate& rate : kBenchRates) {
    header.emplace_back(rate.heading);
  }
  return Table("<>>>>", header);
}

std::string speeds_text(const Registry& registry, const BenchResults& results) {
  Table table = table_of_rates();
  for (const GameSpeeds& speeds : results.games) {
    Table::Row row = {registry.heading(speeds.game)};
    for (const RateSamples& samples : speeds.rates) {
      row.push_back(compact(trimmed_mean(samples)));
    }
    table.add(row);
  }
  return fmt::format("{}\n{} of {}\nSignature: {}\n", table.text(),
                     count_of(results.threads, "thread"), results.processor, signature_of(results));
}

Json speeds_json(const BenchResults& results) {
  Json rows = Json::array();
  for (const GameSpeeds& speeds : results.games) {
    Json row = {{"game", speeds.game}};
    for (std::size_t rate = 0; rate < kBenchRates.size(); ++rate) {
      row[kBenchRates[rate].key] = trimmed_mean(speeds.rates[rate]);
    }
    rows.push_back(row);
  }
  return {{"games", rows}, {"signature", signature_of(results)}, {"processor", results.processor}};
}

std::string change_verdict(const RateChange& rate) {
  if (rate.is_faster()) {
    return "faster";
  }
  return rate.is_slower() ? "slower" : "";
}

std::string signed_percent(double fraction) {
  const auto percent = std::llround(100 * fraction);
  return percent == 0 ? "0%" : fmt::format("{:+}%", percent);
}

/// Sentences on what a game now does differently, or an empty string.
std::string behaviour_text(const GameComparison& game) {
  std::string text;
  if (game.perft_changed()) {
    text += fmt::format("The moves of {} have changed: perft {} was {}, and perft {} is {}.\n",
                        game.now.game, game.before.perft_depth, game.before.perft_nodes,
                        game.now.perft_depth, game.now.perft_nodes);
  }
  if (game.signature_changed()) {
    text += fmt::format(
        "The signature of {} has changed: its rules, move order, evaluation or search differ.\n",
        game.now.game);
  }
  return text;
}

std::string comparison_text(const Registry& registry, const BenchResults& saved,
                            const BenchComparison& comparison) {
  Table table = table_of_rates();
  std::int64_t faster = 0;
  std::int64_t slower = 0;
  std::string behaviour;
  for (const GameComparison& game : comparison.games) {
    Table::Row row = {registry.heading(game.now.game)};
    for (const RateChange& rate : game.rates) {
      row.emplace_back(trim(fmt::format("{} {} ±{:.0f}", change_verdict(rate),
                                        signed_percent(rate.change), 100 * rate.noise)));
      faster += rate.is_faster() ? 1 : 0;
      slower += rate.is_slower() ? 1 : 0;
    }
    table.add(row);
    behaviour += behaviour_text(game);
  }
  return fmt::format(
      "\nChanges since the saved run of ludolab {}, with their noise:\n\n{}\n"
      "The machine's own speed changed by {}, which counts as noise.\n{}\n{}",
      saved.program, table.text(), signed_percent(comparison.drift),
      faster + slower == 0 ? "No rate has changed beyond the noise."
                           : fmt::format("Beyond the noise, {} got faster and {} slower.",
                                         count_of(faster, "rate"), slower),
      behaviour.empty() ? "Perft counts and signatures are the same.\n" : behaviour);
}

Json comparison_json(const BenchResults& saved, const BenchComparison& comparison) {
  Json games = Json::array();
  for (const GameComparison& game : comparison.games) {
    Json entry = {{"game", game.now.game},
                  {"signature_changed", game.signature_changed()},
                  {"perft_changed", game.perft_changed()}};
    for (std::size_t index = 0; index < kBenchRates.size(); ++index) {
      const RateChange& rate = game.rates[index];
      entry[kBenchRates[index].key] = {{"before", trimmed_mean(game.before.rates[index])},
                                       {"change", rate.change},
                                       {"noise", rate.noise},
                                       {"verdict", or_null(change_verdict(rate))}};
    }
    games.push_back(entry);
  }
  return {{"program", saved.program},
          {"processor", saved.processor},
          {"threads", saved.threads},
          {"drift", comparison.drift},
          {"games", games}};
}

}  // namespace

void print_bench(const Context& context, const BenchResults& results,
                 const std::optional<BenchResults>& saved) {
  if (context.json) {
    Json json = speeds_json(results);
    if (saved) {
      json["comparison"] = comparison_json(*saved, compare_results(*saved, results));
    }
    print_json(context.out, json);
    return;
  }
  context.out << speeds_text(context.registry, results);
  if (saved) {
    context.out << comparison_text(context.registry, *saved, compare_results(*saved, results));
  }
}

}  // namespace ludolab::cli
